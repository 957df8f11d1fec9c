#!/usr/bin/env python3
"""Writes the man page and the shells' completions from what `inlay --help` prints, so that an
option is described in one place: its command's table.

Usage: convert.py INLAY TEMPLATE... OUTPUT...
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

OPTION = re.compile(r"^  (?:(-\w), )?(--[\w-]+)(?:[= ](\S+))?  +(.+)$", re.MULTILINE)


@dataclass
class Option:
    short: str
    long: str
    # What stands for its value; empty if it takes none.
    argument: str
    help: str

    @property
    def names(self):
        return [name for name in (self.short, self.long) if name]

    @property
    def choices(self):
        return self.argument.replace("|", " ") if "|" in self.argument else ""


@dataclass
class Command:
    name: str
    summary: str
    usage: str
    options: list


def ask(inlay, *arguments):
    english = {**os.environ, "LANGUAGE": "C", "LC_ALL": "C.UTF-8"}
    return subprocess.check_output([inlay, *arguments], env=english, encoding="utf-8")


def read_options(text):
    return [Option(*fields) for fields in OPTION.findall(text)]


def read_commands(inlay, overview):
    for line in overview.partition("Commands:\n")[2].partition("\n\n")[0].splitlines():
        name, summary = line.split(maxsplit=1)
        text = ask(inlay, name, "--help")
        yield Command(name, summary, text.splitlines()[1].strip(), read_options(text))


def roff(text):
    text = text.replace("\\", r"\e").replace("-", r"\-").replace("…", r"\&...")
    return re.sub(r"[^\0-\x7f]", lambda found: rf"\[u{ord(found[0]):04X}]", text)


def man_options(options):
    for option in options:
        argument = rf" \fI{roff(option.argument)}\fR" if option.argument else ""
        yield ".TP"
        yield rf"\fB{roff(', '.join(option.names))}\fR{argument}"
        yield rf"\&{roff(option.help)}"


def man_command(command):
    yield f'.SS "{roff(command.usage)}"'
    yield f"{roff(command.summary)}."
    yield from man_options(option for option in command.options if option.long != "--help")


def bash_options(options):
    words = " ".join(name for option in options for name in option.names)
    yield f"      options='{words}'"
    yield "      case $prev in"
    for option in options:
        if option.choices:
            yield f"        {' | '.join(option.names)}) choices='{option.choices}' ;;"
    yield "      esac"


def bash_command(command):
    yield f"    {command.name})"
    yield from bash_options(command.options)
    yield "      ;;"


def zsh_options(options):
    for option in options:
        text = re.sub(r"[][:\\]", r"\\\g<0>", option.help).replace("'", r"'\''")
        action = f"({option.choices})" if option.choices else "_files"
        value = f":value:{action}" if option.argument else ""
        for name in option.names:
            joint = "=" if option.argument and name == option.long else ""
            yield f"        '*{name}{joint}[{text}]{value}'"


def zsh_command(command):
    yield f"    {command.name})"
    yield "      specs=("
    yield from zsh_options(command.options)
    yield "      ) ;;"


def fish_quote(text):
    return "'" + re.sub(r"['\\]", r"\\\g<0>", text) + "'"


def fish_options(options, condition="__fish_is_first_token"):
    for option in options:
        short = f" -s {option.short[1]}" if option.short else ""
        value = f" -xa '{option.choices}'" if option.choices else " -r" if option.argument else ""
        names = f"{short} -l {option.long[2:]}"
        yield f"complete -c inlay -n '{condition}'{names}{value} -d {fish_quote(option.help)}"


def fish_command(command):
    summary = fish_quote(command.summary)
    yield f"complete -c inlay -n __fish_is_first_token -a {command.name} -d {summary}"
    yield from fish_options(command.options, f"__inlay_runs {command.name}")


WRITERS = {
    "inlay.1": (man_options, man_command),
    "inlay.bash": (bash_options, bash_command),
    "inlay.fish": (fish_options, fish_command),
    "inlay.zsh": (zsh_options, zsh_command),
}


def main(inlay, *paths):
    overview = ask(inlay, "--help")
    commands = list(read_commands(inlay, overview))
    version = ask(inlay, "--version").strip()

    for template, output in zip(map(Path, paths), map(Path, paths[len(WRITERS) :])):
        write_options, write_command = WRITERS[template.stem]
        fields = {
            "VERSION": version,
            "NAMES": " ".join(command.name for command in commands),
            "OPTIONS": "\n".join(write_options(read_options(overview))),
            "COMMANDS": "\n".join(line for each in commands for line in write_command(each)),
            "STATUS": roff(overview.rpartition("\n\n")[2].strip()),
        }
        text = template.read_text("utf-8")
        for name, value in fields.items():
            text = text.replace(f"@{name}@", value)
        output.write_text(text, "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
