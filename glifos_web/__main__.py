from glifos_web.cli import main

main()
