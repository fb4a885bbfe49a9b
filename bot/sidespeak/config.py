"""Settings, from the environment or a .env file."""

from typing import Annotated, Self

from pydantic import BeforeValidator, HttpUrl, PositiveInt, SecretStr, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict


def _numbers(value: object) -> object:
    return value.replace(",", " ").split() if isinstance(value, str) else value


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore", hide_input_in_errors=True
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///sidespeak.db")
    privacy_url: HttpUrl | None = None
    shard_count: PositiveInt | None = None
    shard_ids: Annotated[list[int] | None, NoDecode, BeforeValidator(_numbers)] = None

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        """Refuse shard ids that have no shard count, or that lie outside it."""
        shards = range(self.shard_count) if self.shard_count else ()
        if self.shard_ids and not all(shard in shards for shard in self.shard_ids):
            raise ValueError("shard ids need a shard count, and run from 0 to one below it")
        return self

    @property
    def token(self) -> str:
        """The bot's token, without spaces, quotes or a leading "Bot ".

        Docker keeps the quotes of an env file, and a token is often copied with the word before it.
        """
        return self.discord_token.get_secret_value().strip().strip("\"'").removeprefix("Bot ").strip()
