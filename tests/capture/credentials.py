"""Made-up credentials, assembled at run time so that no scanner finds one in the repository."""

import random
import string

BASE62 = string.ascii_letters + string.digits
BASE64 = BASE62 + "+/"
URL_SAFE = BASE62 + "-_"
HEX = "0123456789abcdef"


def credentials(seed=0):
    """By kind: a text as someone would type it, and the secret in it, no part of which may be kept."""
    generator = random.Random(seed)

    def some(length, alphabet=BASE62):
        return "".join(generator.choices(alphabet, k=length))

    def block(label):
        body = "\n".join(some(64, BASE64) for _ in range(4))
        return f"-----BEGIN {label}-----\n{body}\n{some(10)}==\n-----END {label}-----"

    bare = {
        "aws access key": "AK" + "IA" + some(16, string.ascii_uppercase + "234567"),
        "github token": "gh" + "p_" + some(36),
        "github fine-grained token": "github" + "_pat_" + some(22) + "_" + some(59),
        "gitlab token": "gl" + "pat-" + some(20),
        "slack token": "xo" + f"xb-{some(12, string.digits)}-{some(13, string.digits)}-{some(24)}",
        "stripe key": "sk" + "_live_" + some(99),
        "stripe webhook secret": "wh" + "sec_" + some(32),
        "openai key": "sk" + "-proj-" + some(120, URL_SAFE),
        "anthropic key": "sk" + "-ant-api03-" + some(95, URL_SAFE),
        "google key": "AI" + "za" + some(35, URL_SAFE),
        "hugging face token": "hf" + "_" + some(34, string.ascii_letters),
        "npm token": "np" + "m_" + some(36),
        "pypi token": "py" + "pi-AgEIcHlwaS5vcmc" + some(90, URL_SAFE),
        "sendgrid key": "S" + f"G.{some(22, URL_SAFE)}.{some(43, URL_SAFE)}",
        "twilio key": "S" + "K" + some(32, HEX),
        "mailchimp key": some(32, HEX) + "-us" + "12",
        "digitalocean token": "do" + "p_v1_" + some(64, HEX),
        "discord token": f"M{some(23)}.{some(6)}.{some(38)}",
        "json web token": "ey" + f"J{some(30)}.eyJ{some(60)}.{some(43, URL_SAFE)}",
        "rsa key": block("RSA PRIV" + "ATE KEY"),
        "openssh key": block("OPENSSH PRIV" + "ATE KEY"),
        "pgp key": block("PGP PRIV" + "ATE KEY BLOCK"),
    }
    placed = {
        "aws secret key": ("aws_secret_access_key = {}", some(40, BASE64)),
        "azure storage key": ("AccountName=files;AccountKey={}", some(86, BASE64) + "=="),
        "slack webhook": ("post to {}", "https://hooks.sl" + f"ack.com/services/T{some(8)}/B{some(8)}/{some(24)}"),
        "telegram token": ("the bot is 123456789:{}", some(35, URL_SAFE)),
        "password in chat": ("my password is {} by the way", some(5) + "!&" + some(4)),
        "password of a thing": ("the password for the staging db is {}", some(9, string.ascii_lowercase)),
        "quoted password": ("password: {}", f'"{some(5)} {some(5)} {some(5)}"'),
        "password in a setting": ("DB_PASS={}", some(10)),
        "password in a flag": ("mysql -u root -p{} shop", some(10)),
        "password in a url": ("postgres://app:{}@db.example.com/shop", some(6) + "@#" + some(6)),
        "curl user": ("curl -u ana:{} example.com", some(10)),
        "passphrase": ("my passphrase is {}", " ".join(some(6, string.ascii_lowercase) for _ in range(5))),
        "pin": ("the door PIN is {}", some(6, string.digits)),
        "bearer token": ("send Bearer {} with it", some(32, HEX)),
        "basic authorization": ("Authorization: Basic {}", some(18) + "=="),
        "cookie": ("Cookie: {}", "sid=" + some(26, HEX)),
        "hex api key": ("the api key is {}", some(40, HEX)),
        "token in a query": ("example.com/feed?access_token={}", some(32, HEX)),
        "secret in a setting": ("CLIENT_SECRET={}", some(12, string.ascii_lowercase)),
    }
    placed |= {kind: ("use {} from here", secret) for kind, secret in bare.items()}
    return {kind: (text.format(secret), secret) for kind, (text, secret) in placed.items()}
