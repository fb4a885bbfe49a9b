"""The templates for web pages that people download. Each extends page.html, and so runs no script and loads nothing."""

from jinja2 import Environment, PackageLoader, StrictUndefined

TEMPLATES = Environment(loader=PackageLoader("sidespeak.features", "."), autoescape=True, undefined=StrictUndefined)
