// Runs vault-memory's hook for OpenCode. Whatever goes wrong, the prompt goes on without it.
import { execFile } from "node:child_process";

function hook(event) {
  return new Promise((resolve) => {
    const options = { timeout: 30_000, windowsHide: true };
    const child = execFile(COMMAND[0], COMMAND.slice(1), options, (_error, output) => resolve(output));
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then((output) => JSON.parse(output).hookSpecificOutput.additionalContext)
    .catch(() => "");
}

export const VaultMemory = async ({ directory }) => {
  const wakeUps = new Map();
  const send = (name, session, fields) => hook({ hook_event_name: name, session_id: session, cwd: directory, ...fields });

  function wakeUp(session) {
    if (!wakeUps.has(session)) wakeUps.set(session, send("SessionStart", session, { source: "startup" }));
    return wakeUps.get(session);
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      await wakeUp(sessionID);
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic);
      const text = await send("UserPromptSubmit", sessionID, { prompt: typed.map((part) => part.text).join("\n") });
      if (text) {
        const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}m`; // parts are sorted by id
        parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
      }
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      const text = sessionID && (await wakeUp(sessionID));
      if (text) system.push(text);
    },
    event: async ({ event }) => {
      if (event.type === "session.compacted") {
        const session = event.properties.sessionID;
        wakeUps.set(session, send("SessionStart", session, { source: "compact" }));
      }
    },
  };
};
