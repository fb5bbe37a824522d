from pysuba.cli import main

main()
