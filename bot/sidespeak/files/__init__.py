"""Files that people keep: character files, printable sheets, chronicles and campaign exports."""
