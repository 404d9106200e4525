from doomtable.cli import main

main()
