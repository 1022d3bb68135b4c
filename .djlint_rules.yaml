# djLint has no rule of its own for the length of a line.
- rule:
    name: L001
    message: Line is longer than 100 characters.
    flags: re.MULTILINE
    patterns:
      - ^[^\n]{101,}
