"""Why Discord could not be used, in one sentence with its remedy."""

import sys
from datetime import UTC, datetime

import aiohttp
import discord

FAILURES = (
    discord.LoginFailure,
    discord.ConnectionClosed,
    discord.HTTPException,
    discord.GatewayNotFound,
    aiohttp.ClientError,
    OSError,
)

_REFUSED = "Discord refused DISCORD_TOKEN: reset it on the portal's Bot page and copy the new one."
_AUTHENTICATION_FAILED = 4004
# OpenSSL's reasons: not yet valid, or expired; and made out to another name or address.
_OUT_OF_DATE, _WRONG_NAME = (9, 10), (62, 64)


def explain(error: BaseException) -> str:
    """Never the error's own text, which can hold a URL and so a token."""
    match error:
        case discord.GatewayNotFound() if error.__cause__:
            return explain(error.__cause__)
        case discord.LoginFailure() | discord.HTTPException(status=401):
            return _REFUSED
        case discord.ConnectionClosed():
            closed = f"Discord closed the connection for good, with code {error.code}."
            return _REFUSED if error.code == _AUTHENTICATION_FAILED else closed
        case discord.HTTPException(status=403 | 429, code=0):
            return (
                f"Discord, or a proxy, is blocking this computer's address (status {error.status}):"
                " wait an hour, or use a host whose address is not shared."
            )
        case discord.HTTPException():
            code = f" and code {error.code}" if error.code else ""
            return f"Discord answered with status {error.status}{code}; try again later."
        case aiohttp.ClientConnectorCertificateError():
            return _certificate(error.certificate_error)
        case aiohttp.ClientSSLError():
            return (
                "Discord was reached, but no secure connection could be made: look for a proxy,"
                " a firewall or an antivirus program that intercepts HTTPS."
            )
        case aiohttp.ClientConnectorDNSError():
            return (
                "Discord cannot be reached, as its name was not found: check the network and DNS."
            )
        case TimeoutError():
            return "Discord did not answer in time: check this computer's network and firewall."
        case OSError(filename=str(name)):
            return f"{name} cannot be used: {error.strerror}."
    return "Discord cannot be reached: check this computer's network."


def _certificate(error: Exception) -> str:
    code = getattr(error, "verify_code", None)
    if code in _OUT_OF_DATE:
        return (
            "Discord's certificate is not valid at this computer's time,"
            f" {datetime.now(UTC):%Y-%m-%d %H:%M} UTC: set the clock, or if it is right,"
            " update the system's root certificates."
        )
    if code in _WRONG_NAME:
        return (
            "Something answered in Discord's place, with a certificate for another name: look for"
            " a proxy, a filter or a Wi-Fi sign-in page."
        )
    roots = {
        "darwin": "run Install Certificates.command in Python's folder under Applications",
        "win32": "run Windows Update",
    }.get(sys.platform, "install the ca-certificates package")
    return (
        f"This computer does not trust Discord's certificate: {roots}, or if a proxy inspects"
        " HTTPS, set SSL_CERT_FILE in the environment to its certificate."
    )
