10 REM nbasic: turbo=20
20 REM NIGHT TRAIN: machine code, the PCG8100's glyphs and its three voices.
30 REM The text on the screen never moves. A Z80 routine slides the dots
40 REM inside the glyphs, so every copy of them scrolls at once.
50 CLEAR 500,&HDFFF:DEFINT A-Z
60 WIDTH 40,25:CONSOLE 0,25,0,1:COLOR 7,0,0:PRINT CHR$(12);
70 GOSUB 1000:GOSUB 2000:GOSUB 3000:GOSUB 4000
100 REM --- Each frame: near things slide often, and far ones seldom
110 WAIT 64,32,32:WAIT 64,32
120 A=USR0(3)
130 IF FC MOD 3=0 THEN A=USR0(2)
140 IF FC MOD 6=1 THEN A=USR0(1)
150 IF FC MOD 24=2 THEN A=USR0(0)
160 IF FC MOD 12=0 THEN GOSUB 500
170 FC=(FC+1) MOD 24
180 IF INKEY$="" THEN 110
200 REM --- Fall silent, and copy the built-in glyphs back
210 FOR I=0 TO 159:OUT 1,I:OUT 2,&H30:OUT 2,0:NEXT
220 COLOR 7:PRINT CHR$(12);:END
500 REM --- One beat of the round. Each voice is two bars behind the last.
510 FOR V=0 TO 2
520 B=BT-V*16:IF B<0 THEN 570
530 N=TN(B MOD 64):IF N=0 THEN 570
540 C=PD(N):IF V=2 THEN C=C*2
550 REM The tone is 3993600/C hertz. C goes out low byte first.
560 OUT 15,&H36+V*64:OUT 12+V,C MOD 256:OUT 12+V,C\256
570 NEXT
580 BT=BT+1:IF BT=128 THEN BT=64
590 RETURN
1000 REM --- USR0(S) slides strip S one dot left and sends it to the PCG.
1010 REM A strip is four glyphs side by side: 32 bytes, at E100+32*S.
1020 RESTORE 1100:AD=&HE000:DEF USR0=AD
1030 READ H$:IF H$="" THEN RETURN
1040 FOR I=1 TO LEN(H$) STEP 2:POKE AD,VAL("&H"+MID$(H$,I,2)):AD=AD+1:NEXT
1050 GOTO 1030
1100 DATA 7E:'         LD A,(HL)    HL points at the argument
1110 DATA 0F0F0F:'     RRCA x3      times 32
1120 DATA 6F26E1:'     LD L,A / LD H,E1
1130 DATA E5DDE1:'     PUSH HL / POP IX
1140 DATA 0608:'       LD B,8       for each line of dots,
1150 DATA DD7E0017:'   LD A,(IX) / RLA    take the leftmost
1160 DATA DDCB1816:'   RL (IX+24)   and pass it round all four glyphs
1170 DATA DDCB1016:'   RL (IX+16)
1180 DATA DDCB0816:'   RL (IX+8)
1190 DATA DDCB0016:'   RL (IX)
1200 DATA DD2310E8:'   INC IX / DJNZ 1150
1210 DATA 0620:'       LD B,32      for each byte,
1220 DATA 7ED300:'     LD A,(HL) / OUT (0),A   send the dots
1230 DATA 7DD301:'     LD A,L / OUT (1),A      and their place,
1240 DATA 3ED8D302:'   LD A,D8 / OUT (2),A     and pulse bit 4,
1250 DATA 3EC8D302:'   LD A,C8 / OUT (2),A     leaving the voices on
1260 DATA 2310EF:'     INC HL / DJNZ 1220
1270 DATA C9:'         RET
1280 DATA ""
2000 REM --- Turn the pictures into strips, and S$() into their text
2010 RESTORE 9000:DIM S$(4)
2020 FOR S=0 TO 4
2030 FOR Y=0 TO 7:READ P$:FOR G=0 TO 3
2040 B=0:FOR X=1 TO 8:B=B+B-(MID$(P$,G*8+X,1)="#"):NEXT
2050 POKE &HE100+S*32+G*8+Y,B
2060 NEXT G,Y
2070 FOR G=0 TO 3:S$(S)=S$(S)+CHR$(&H80+S*4+G):NEXT
2080 A=USR0(S)
2090 NEXT:RETURN
3000 REM --- Draw the scene: row, strip, colour, and which glyph comes first
3010 RESTORE 3100
3020 READ Y,S,C,G:IF Y<0 THEN 3060
3030 R$="":FOR I=0 TO 10:R$=R$+S$(S):NEXT
3040 COLOR C:LOCATE 0,Y:PRINT MID$(R$,G,38);
3050 GOTO 3020
3060 COLOR 2:LOCATE 11,14:PRINT S$(4);S$(4);S$(4);S$(4);
3070 COLOR 6:LOCATE 8,1:PRINT "N I G H T   T R A I N";
3080 COLOR 7:LOCATE 11,22:PRINT "Any key ends it";
3090 RETURN
3100 DATA 3,0,7,1, 5,0,5,3, 7,0,6,2, 9,0,7,4, 12,1,4,1, 15,3,7,1
3110 DATA 16,2,5,1, 17,2,1,3, 18,2,5,2, 19,2,1,4, 20,2,1,1, -1,0,0,0
4000 REM --- Frere Jacques, a letter to a half beat: A is low G, B is C, and on up
4010 DIM TN(63),PD(7):RESTORE 4100
4020 FOR N=1 TO 7:READ F:PD(N)=3993600/F:NEXT
4030 READ T$
4040 FOR I=0 TO 63:TN(I)=INSTR("ABCDEFG",MID$(T$,I+1,1)):NEXT
4050 RETURN
4100 DATA 392,523,587,659,698,784,880
4110 DATA B-C-D-B-B-C-D-B-D-E-F---D-E-F---FGFED-B-FGFED-B-B-A-B---B-A-B---
9000 REM --- Stars
9001 DATA "................................"
9002 DATA "....#..........................."
9003 DATA "................................"
9004 DATA "................................"
9005 DATA "................................"
9006 DATA "................................"
9007 DATA "......................#........."
9008 DATA "................................"
9010 REM --- Hills
9011 DATA ".........##....................."
9012 DATA "........####...................."
9013 DATA ".......######..................."
9014 DATA ".....#########........###......."
9015 DATA "....############.....######....."
9016 DATA "..###############..#########...."
9017 DATA "###############################."
9018 DATA "################################"
9020 REM --- Waves
9021 DATA "................................"
9022 DATA "...####........................."
9023 DATA ".##....##......................."
9024 DATA "................................"
9025 DATA "................................"
9026 DATA "...................####........."
9027 DATA ".................##....##......."
9028 DATA "................................"
9030 REM --- The viaduct
9031 DATA "################################"
9032 DATA "################################"
9033 DATA "######....############....######"
9034 DATA "####........########........####"
9035 DATA "###..........######..........###"
9036 DATA "##............####............##"
9037 DATA "##............####............##"
9038 DATA "##............####............##"
9040 REM --- A carriage, which slides only once
9041 DATA "....#########################..."
9042 DATA "...###########################.."
9043 DATA "...##...##...##...##...##...##.."
9044 DATA "...##...##...##...##...##...##.."
9045 DATA "...###########################.."
9046 DATA "################################"
9047 DATA ".....##.##.............##.##...."
9048 DATA ".....##.##.............##.##...."
