from snapbox.cli.main import main

main()
