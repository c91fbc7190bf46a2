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
# Seen from the side, it bows out from one post to the other.
SIDE_ARCH = """
    .......CCc.. .....CCCcd.. ...CCCcdd... ..CCcdd..... .CCcd....... .Cdd........ CCc.........
    CCd......... Cdd......... CCc......... CCd......... CCd......... Cdd......... CCc.........
    .CCc........ .CCdd....... ..CCCc...... ...fCCCc.... .....fCCcc..
"""
TALL_POST = """
    CCCc Cccd dddd FFff Ffff eeee FFff Ffff eeee FFff Ffff eeee FFff Ffff eeee FFff Ffff fffe
"""
TALL_LINTEL = """
    .......CCCCCCCC.......
    ....CCCcdCCCCdcCCC....
    ..CCccdccdCcdccdccCC..
    .Cccdcd........dcdccd.
    CCccd............dcccd
"""
DOOR_H = """
    ....kkkkkkkk....
    ..kkwvWwwvWwkk..
    .kWwwvWwwvWwwvk.
    kvWwwvWwwvWwwvwk
    kvWwwvkikikwwvwk
    kiiiIvkikikwwvwk
    kvWwwvkikikwwvwk
    kvWwwvWwwvWwwvwk
    kvWwwvWwwvWwwvwk
    kvWwwvWwwvWwIvwk
    kvWwwvWwwvWIkIwk
    kvWwwvWwwvWwIvwk
    kvWwwvWwwvWwwvwk
    kiiiIvWwwvWwwvwk
    kvWwwvWwwvWwwvwk
    kvwwwvwwwvwwwvwk
    kvwvwvwwvvwwvvvk
    kkkkkkkkkkkkkkkk
"""
DOOR_V = """
    .WWwWwv.
    .iiiIwv.
    .WWwWwv.
    .WWwWwv.
    .WWwWwv.
    .WWwWwv.
    IWWwWwvI
    iWWwWwvi
    .WWwWwv.
    .WWwWwv.
    .WWwWwv.
    .iiiIwv.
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
STAIRS_UP = """
    ....YYYYYYYYYYYY....
    ...dBBBBBBBBBBBBd...
    ...dbbbbbbbbbbbbd...
    ..CdBBBBBBBBBBBBdc..
    ..CdCCCCCCCCCCCCdc..
    ..CdFFFFFFFFFFFFdc..
    .CCdCCCCCCCCCCCCdcc.
    .CcdCCCCCCCCCCCCdcd.
    .CcdFFFFFFFFFFFFdcd.
    .CcdffffffffffffdCd.
    CCdCCCCCCCCCCCCCCdcc
    CcdccccccccccccccdCd
    CcdFFFFFFFFFFFFFFdcd
    CcdffffffffffffffdCd
    FfccccccccccccccccFe
    ffccccccccccccccccfe
    .FFffffffffffffffff.
    .eeeeeeeeeeeeeeeeee.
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

# These are walked over, so they are low and small beside the things that block the way.
PROPS = {
    "crystal": """
..G.........
..g.......G.
.Gh..G....h.
.....g......
....Gh...G..
.G.......gh.
.h..........
""",
    "mushroom": """
.GG.........
Gggh.....Gg.
.b......Gggh
.........b..
.....Gg.....
.....b....G.
..........b.
""",
    "candles": """
.Y..........
.o..........
.B..........
.B........Y.
.B........o.
bBb.......B.
.........bBb
.....Y......
.....o......
.....B......
....bBb.....
""",
    "shards": """
.gg.........
ghh......g..
........ghh.
....g.......
...ghh......
..........h.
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
