"""The command's entry point. It imports the rest late, so that even a very early Ctrl-C ends quietly."""


def main() -> int:
    try:
        from . import cli

        return cli.main()
    except KeyboardInterrupt:
        return 0


if __name__ == "__main__":
    raise SystemExit(main())
