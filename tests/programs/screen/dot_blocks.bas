10 REM The left column of a cell, put over cells whose top half is set
20 DIM A%(2):LINE(0,0)-(0,3),PSET:GET@(0,0)-(1,3),A%,G:LINE(4,0)-(15,1),PSET,BF
30 PUT@(4,0)-(5,3),A%,PSET:PUT@(6,0)-(7,3),A%,PRESET:PUT@(8,0)-(9,3),A%,AND
40 PUT@(10,0)-(11,3),A%,OR:PUT@(12,0)-(13,3),A%,XOR:PUT@(14,0)-(15,3),A%,NOT
50 LOCATE 0,1
