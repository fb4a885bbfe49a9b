"""Running all the checks, in order.

None of them migrates the database or connects to the gateway, so the bot may be running.
"""

import logging

import discord

from sidespeak import logs
from sidespeak.config import Config
from sidespeak.delivery.client import Client
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, once
from sidespeak.doctor import application, host, trial_messages
from sidespeak.doctor.report import Report
from sidespeak.english import count
from sidespeak.login import Failure, log_in, secrets_of, token_of
from sidespeak.storage.database import Database
from sidespeak_rules.maths.dice import BLANK


async def run_all(config: Config, channel: int | None) -> int:
    """Run every check, print the findings, and return the exit status."""
    report = Report(logs.start(secrets_of(config), logging.ERROR).redact)
    database = Database(config.database_url.get_secret_value())
    host.check_settings(report, config)
    try:
        campaigns = await host.check_database(report, database)
    finally:
        await database.close()
    host.check_backups(report, database, played=bool(campaigns))
    report.heading("Discord")
    async with Client(database, BLANK) as client:
        try:
            await once(lambda: log_in(client, token_of(config)))
            await application.check(report, client, config)
            await application.check_channels(report, client, campaigns)
            if channel is not None:
                await trial_messages.run(report, client, channel)
        except Failure as failure:
            report.problem(str(failure))
        except discord.HTTPException as error:
            report.problem(f"Discord refused a check: {error}.", "If that is 401, the token has just been reset.")
        except DiscordUnreachable as error:
            report.problem(f"Discord stopped answering: {error}.", "Try again in a few minutes.")
    print(f"\n{count(report.problems, 'problem')} found." if report.problems else "\nNo problem found.")
    return 1 if report.problems else 0
