from tableside._cli import main

main(prog_name="tableside")
