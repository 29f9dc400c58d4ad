extends ThorpTown
