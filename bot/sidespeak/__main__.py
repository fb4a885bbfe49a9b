from sidespeak.cli import main

main()
