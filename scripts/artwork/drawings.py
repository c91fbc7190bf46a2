"""Pixel drawings. sprites.py says which letter is which ink."""

PLAYER_DOWN = """
....rrrr......Y.
...rRRRrr....YY.
..rRRrrrrr...yYy
.rRrqqqqrrr..oYo
.rRqssssqrr...o.
.rrsksskSrr...w.
.rrsksskSrr...w.
..rqssssqr....w.
..rrrqqrrrr..ss.
.rRrrryrrrrrrSs.
.rRqUUUuqrrq..v.
.rrqUUuuqq......
.ssqwwywq.......
..qquuuuq.......
"""
PLAYER_UP = """
.Y......rrrr....
.YY....rRRRrr...
yYy...rRRrrrrr..
oYo..rRRrrrrrrr.
.o...rRrrrrrrrr.
.w...rrrrrrrrqr.
.w...rrrrrrrqqr.
.w....qrrqqqqq..
.ss..rrqqWWqrrr.
.sSrrRrWWWWwwrr.
.v..qRrWwyywwrr.
......rWwwwwvrq.
......rrvvvvrrq.
......qrrrrrqq..
"""
PLAYER_RIGHT = """
...rrrrr......Y.
..rRRRRrr....YY.
.rRRrrrrrr...yYy
rrRrrrqqqqr..oYo
qrrrrqssss....o.
.qrrrqssks....w.
..rrrqssks....w.
..qrrrqSs.....w.
.WWqrrrrrr...ss.
WWwrRrrrrrrrrSs.
WywrRrqUuqqq..v.
wwvrrrqUu.......
.vqrrqwwy.......
..qqqquuu.......
"""
LEGS = (
    """
uu..uu
vv..vv
ww..ww
""",
    """
uu..vv
vv..ww
ww....
""",
    """
vv..uu
ww..vv
....ww
""",
)

POST = """
CCCC
Cccc
cccd
dddd
FFff
Ffff
eeee
FFff
Ffff
eeee
Ffff
fffe
"""
SHORT_POST = """
CCCCCCCCCC
CCCCCCCCcd
CCCCCCCccd
dddddddddd
FFfeFFfeff
Fffeffffee
"""
LINTEL = """
......CCCCCCCCCC......
...CCCccdcCCcdccCCC...
.CCccdccdccccdccdccCC.
Cccdcdd..........dcdcd
"""
DOOR_H = """
...WWvWWWvWW....
.WWWwvWwwvWwWv..
WvWwwvWwwvWwwvWw
IIIIIIIIIIIIIIIi
iiiiiiiiiiiiiiii
WvWwwvWwwvWwwvWw
WvWwwvWwwvWyYvWw
WvWwwvWwwvWkyvWw
WvWwwvWwwvWyyvWw
IIIIIIIIIIIIIIIi
iiiiiiiiiiiiiiii
wvwwwvwwwvwwwvww
wvwwvvwwvvwwvvwv
vvvvvvvvvvvvvvvv
"""
DOOR_V = """
.WWWWwv.
.WWwWwv.
.IIIIIi.
.iiiiii.
.WWwWwv.
.WWwWwv.
yWWwWwvy
YWWwWwvY
.WWwWwv.
.WWwWwv.
.IIIIIi.
.iiiiii.
.WWwWwv.
.wwvwvv.
.vvvvvv.
"""
OPEN_DOOR_H = """
WWv
Wwv
IIi
Wwv
Wwv
Wwy
Wwv
IIi
Wwv
wwv
wvv
vvv
"""
OPEN_DOOR_V = """
WWWWWWW
wIwvwIw
wIwvwIy
wiwvwiw
vvvvvvv
"""
TELL_H = """
....k.....
...kY.....
...kyk....
....kYk...
.k..ky....
..kkYk.k..
...ky.k...
...kYk....
....ky....
...ky.....
"""
TELL_V = """
..k...
.kY..k
..kyk.
..kYk.
.kyk..
k.kYk.
...ky.
..kY..
..k...
"""
STAIRS = """
CCCCCCCCCCCCCCCCCCCC
CccccccccccccccccccC
cdCCCCkkkkkkkkkkkkdc
cdCccceeeekkkkkkkkdc
cdCcccCcccekkkkkkkdc
cdCcccCcccdddkkkkkdc
cdCcccCccdcddeeekkdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cdCcccCccdcddFffekdc
cCCCCCCCCCCCCCCCCCCc
dddddddddddddddddddd
"""
CHEST = """
..WWWWWWWWWW..
.WyWWWWWWWWyw.
WWyWwwwwwwwyww
Wwywwwwwwwwywv
yyyyyyYYyyyyyy
vvyvvvYkvvvyvv
Wwywwwyywwwywv
Wwywwwwwwwwywv
wwywwwwwwwwyvv
yyyyyyyyyyyyyy
"""
EMPTY_CHEST = """
.yyyyyyyyyyyy.
.yvvvvvvvvvvy.
.yvwwwwwwwwvy.
.yvvvvvvvvvvy.
yyyyyyyyyyyyyy
ykkkkkkkkkkkky
yyyyyyYYyyyyyy
Wwywwwyywwwywv
Wwywwwwwwwwywv
wwywwwwwwwwyvv
yyyyyyyyyyyyyy
"""
TICK = """
..........GG
.........GGg
........GGg.
GG.....GGg..
gGG...GGg...
.gGG.GGg....
..gGGGg.....
...gGg......
"""
FOOTPRINT = """
.YY.
YYYy
YYyy
.yy.
"""

# Two drawings of each thing that lies about.
PEBBLES = (
    "cd.......\n.........\n......Fd.\n......ff.\n..d......",
    "....Fd\n......\n......\ndd....\nff..d.",
)
CRACKS = (
    "kk........\n..kk...k..\n....kkk...\n.....k.kk.\n....k....k",
    "....k.\n...k..\nkk.k..\n..kk..\n....k.\n....kk",
)
GRASS = (
    """
..M.......
M.m..M....
m.m.m.....
.mnmn....M
.nnn...M.m
.......mnm
""",
    """
......M...
...M..m.M.
....m.mm..
M...mnmn..
m.M..nn...
mnm.......
""",
)
RUBBLE = (
    """
..ccd.......
.cddddf.....
.dddfff..cd.
..fffe..ddff
.........fe.
cd..........
ff...df.....
""",
    """
......ccd..
cd...cdddf.
df...ddfff.
......ffe..
..cdd......
..dffe...d.
""",
)
BONES = (
    """
.BBBB.......
BBBBBb......
BkBkBb....B.
BBBBb....Bb.
.BbB....B...
......Bb....
......b.....
""",
    """
.B.B.B....
B.B.B.B...
bBbBbBbbB.
b.b.b.b...
.b.b.b....
""",
)
COINS = (
    "Yy.......\n......Yy.\n...YY.yy.\n..YyyY...\n.Yyyyyy..",
    "....Yy..\nYy......\n.....RR.\n..Yy.rq.",
)

PROPS = {
    "crystal": """
.....G......
....GGg.....
....GGg...G.
G...GGgh.GGh
Gg..GGgh.Ggh
GGh.Gggh.Ggh
.GghGgghGgh.
.GghGgghggh.
..ghggghgh..
.fdhhhhhhdf.
""",
    "mushroom": """
..gGGg......
.gGGggg.....
gGggGggh....
hhhhhhhh.gG.
...Bb...gGgh
...Bb...hhhh
.G.Bb....Bb.
ggh.Bb...Bb.
.b..Bb......
""",
    "candles": """
....Y.....
....g.....
....B...Y.
Y..BBb..g.
g..BBb..B.
B..BBb.BBb
BBbBBb.BBb
BBbbbbbBBb
""",
    "lamp": """
..II..
.IIii.
IGGggi
IGGggi
Iggghi
.Iiii.
..Ii..
..Ii..
..Ii..
.IIii.
""",
    "embers": """
.....G......
..g.....g...
...eeffe....
.efgGgeffe..
efgGGGgegfe.
.efggefgGge.
..eeffeeee..
""",
    "flowers": """
..g.......
.gGg....g.
..g....gGg
..m..g..g.
..m.gGg.m.
.Mm..g.m..
..mm.m.mM.
...nnnnn..
""",
}

MARKER = """
    WRRRRRR..
    WRRRRRRRr
    WrRRRrrr.
    Wrrrrr...
    W........
    w........
    w........
    w........
    v........
"""
