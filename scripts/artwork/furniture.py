"""Pixel drawings of things that stand on a cell. sprites.py says which letter is which ink."""

SOLID = {
    "great_root": """
        ....vWWww.......... ....vWWwv.....Ww... .....WWwwv...Wwv... .....WWwwv..WWv....
        .....vWWwwvWWwv.... ......WWwwWWwv..... ..Ww..WWwwwwv...... ..vWw.WWwvwwv......
        ...vWWWWwvwwv...... ....vWWwwvwwv...... ......WWwwvwwv..... .....WWwvwvwwv.....
        ....WWwwvWwvwwv.... ...WWwv.vWwv.wwv... .WWWwv..WWwv..wwwv. WWwvv...Wwv....vwwv
        wv......wv.......vv
    """,
    "egg_clutch": """
        .......BBb........ ......BBBBb....... .....BBBBBbb...... ..BBbBBbBBbbBBb...
        .BBBBbBBBbbBBBBb.. BBBbBBbBBbbBBBBbb. BBBBBbbbbbbBBbBbb. BBBBBbBBBbbBBBBbb.
        yBBBbBBBBBbbBBbbwy WyybbBBbBBbbbbbywW wWWyyBBBBBbbyyWWwv .wvWWybBBbbyWWwvv.
        ..vwwWWyyWWwwvv... ....vvwwwvvv......
    """,
    "coral_fan": """
        ....R...R...R.... .R..Rr..Rr.Rr..R. .Rr..Rr.R..R..Rr. ..Rr.Rr.RrRr.Rr.. R..RrRr.RrR.Rr..R
        Rr..RRr.RRrRr..Rr .RRr.RRrRrRr.RRr. ...RRrRRRRrRRr... .....RRRRRRr..... ......qRRrq......
        .......Rrq....... .......Rrq....... .....cCCccdd..... ....cccccdddd....
    """,
    "burial_urn": """
        ....WWww.... ..WWWWWwwv.. ...vvvvvv... ...SSSSww... ..SSsSSSww.. .SSsSSSSSww. SSsSSSSSSwwv
        SUuUuUuUuuuv SuUuUuUuuuuv SSsSSSSSSwwv SSSSSSSSwwwv .SSSSSSSwwv. ..SSSSSwwv.. ...SSSwwv...
        ....Swwv.... ...WWwwvv...
    """,
    "skull_cairn": """
        ......BBBBb...... .....BBBBBBb..... .....BkBBkBb..... .....BBBBBbb..... ......BkBkb......
        ...BBBBb.BBBBb... ..BBBBBBbBBBBBb.. ..BkBBkBbBkBkBb.. ..BBBBBbbBBBBbb.. .bbBkBkbbbBkBbbb.
        BBBBbbBBBBbbBBBBb BkBkBbBkBkBbBkBkb BBBBbbBBBBbbBBBbb .bkbb..bkbb..bkb.
    """,
    "altar": """
        ..Y............Y..
        ..y............y..
        ..B............B..
        CCBCCCrrrrrrCCCBCC
        CCCCCCrRRRRrCCCCCc
        CCCCCCrRyyRrCCCCCc
        CCCCCCrRRRRrCCCCcc
        ddddddrrrrrrdddddd
        .FfffFrRyyRrFfffe.
        .FfffeqrYyrqFfffe.
        .FfffeqrrrrqFfffe.
        .FfffeyqyyqyFfffe.
        .Fffffffffffffffe.
        cccccccccccccccccd
        dddddddddddddddddd
    """,
    "anvil": """
        IIIIIIIIIIIIIIIIii.
        .iIIIIIIIIIIIIIIiii
        ...iiIIIIIIIIIIiii.
        ......iiiiiiiiiii..
        ........Iiiiii.....
        ........Iiiiii.....
        ......IIIiiiiiii...
        .....WWWWWWWWWWww..
        ....WWWwwwwwwwwwwv.
        ....WwvWwwvWwwvwwv.
        ....WwvWwwvWwwvwwv.
        ....wwvwwwvwwwvwvv.
        .....vvvvvvvvvvvv..
    """,
    "barrel": """
        ....vvvvvvvv....
        ..vvWWWWWWWWvv..
        .vWWWwWWWwWWWwv.
        .vWWWwWWWwWWWwv.
        .WvvWwWWWwWWvvw.
        .IWwvvvvvvvvwwi.
        WWIIWwWwwvwwiiwv
        WWwWIIIIiiiiwvwv
        WWwWWwWwwvwwwvwv
        WWwWWwWwwvwwwvwv
        WWwWWwWwwvwwwvwv
        IWwWWwWwwvwwwvwi
        WIIIWwWwwvwwiiiv
        .WwWIIIIiiiiwvv.
        .WwWWwWwwvwwwvv.
        ..wwwwwwwvwwvv..
        ....vvvvvvvv....
    """,
    "bed": """
        Ww............Ww
        WWWWWWWWWWWWWWWw
        Wwwwwwwwwwwwwwwv
        WbbBBBBBBBBBBbbv
        WbBBBBBBBBBBBBbv
        Wbbbbbbbbbbbbbbv
        WBBBBBBBBBBBBBBv
        WUUUUUUUUUUUUUuv
        WUUuUUUUuUUUUuuv
        WUUUUUUUUUUUUUuv
        WUUUUuUUUUuUUuuv
        WUUUUUUUUUUUUuuv
        WUuUUUUuUUUUuuuv
        Wuuuuuuuuuuuuuuv
        WWWWWWWWWWWWWWWw
        Wwwwwwwwwwwwwwwv
        wv............wv
    """,
    "boulder": """
        .......CCCCCc.......
        .....CCCCCCCccc.....
        ...CCCCCCCccccccd...
        ..CCCCCCcccccdcccd..
        .CCCCCcccccccdccfd..
        .CCCcccccccddcccffd.
        CCCccccdcccccccfffe.
        CCccccccddcccccfffee
        CcccccccccdccffffFee
        Fccccccccccdffffffee
        FFccccccccffffffeeee
        FFFffcccfffffefeeeee
        .FFffffffffffeeeeee.
        .FfffFfffeffeeeeeee.
        ..ffffffeeeeeeeeee..
        ....feeeeeeeeeee....
    """,
    "great_brazier": """
        .......o........
        ......oy...o....
        ...o..yYo.......
        ....ooyYyo.o....
        ...ooyYYYyoo....
        ..ooyYYYYYyoo...
        ..oyyYYYYYYyo...
        IIIIIIIIIIIIIIii
        .IIIiiiiiiiiiii.
        ..Iiiiiiiiiiii..
        ....iiiiiiii....
        .....CCcccd.....
        .....Ccccdd.....
        ....CCccccdd....
        ..CCCCCccccccd..
        ..FFffffffffee..
        ..Ffffffffeeee..
    """,
    "cage": """
        .......II.......
        .....IIIIii.....
        ...IIIIiiiiii...
        .IIIIIiiiiiiiii.
        IIIIIIIIIIiiiiii
        I..I..I..i..i..i
        I..I..I..i..i..i
        I..I..I..i..i..i
        IIIIIIIiiiiiiiii
        I..I..IBBi..i..i
        I..I..IkBi..i..i
        I..Ib.IBbi..i..i
        I.bIBbI.bibBi..i
        Ib.I..Ib.i..ib.i
        IIIIIIIIIIiiiiii
        iiiiiiiiiiiiiiii
    """,
    "campfire": """
        .........o........
        ........oy..o.....
        .....o..yyo.......
        ......ooyYyo......
        .....ooyYYyoo.....
        ..Cc.oyyYYYyo.Cc..
        .Cccd.oyYYYyoCccd.
        CcdWWwoyYYyowwvdCc
        cd.vvWWooyoWWvv.cd
        Cc...vWWwWWwv...Cc
        ccdWWWvv..vvWWwccd
        .dCcd.........Ccd.
        ..ccdCcd.Ccd.Cccd.
        .....cdd.cdd.dd...
    """,
    "cauldron": """
        ......G...........
        ..........G.......
        ....IIIIIIIIii....
        ..IIhgggGggghhii..
        .IihggGGggggGghii.
        .IIihhgggggghhiii.
        ..iIIIIIIIiiiiii..
        .iiiiiiiiiiiiiiii.
        iIIiiiiiiiiiiiiiii
        iIiiiiiiiiiiiiiiii
        iiiiiiiiiiiiiiiiii
        .iiiiiiiiiiiiiiii.
        ..iiiiiiiiiiiiii..
        ..ii.oyoyyoyo.ii..
        .ii.WwvoWwovWw.ii.
    """,
    "column": """
        ...CCCCCCCCCC...
        .CCCCCCCCCCCCcc.
        CCCCCCCCCCCCCccd
        CCCCCCCCCCCccccd
        .dcCCCCCcccccdd.
        ..dddddddddddd..
        ...Fcfcfcfefe...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        ...CCcCccdcdf...
        .CCCCcCccdcdfcd.
        CCCCCCCccccccccd
        FFfffffffffffeee
        .Fffffffffeeeee.
    """,
    "crate": """
        WWWWWWWWWWWWWWWWww
        WWwwwwwwwwwwwwwWww
        WWWWWWWWWWWWWWWWww
        WWwwwwwwwwwwwwwWww
        WWWWWWWWWWWWWWWWww
        IIwwwwwwwwwwwwwwii
        IWWvvvvvvvvvvvvwwi
        WwvWWvvwvvwvvWWvwv
        WwvvvWWvvvvWWvvvwv
        WwvwvvvWWWWvvvwvwv
        WwvwvvvWWWWvvvwvwv
        WwvvvWWvvvvWWvvvwv
        WwvWWvvwvvwvvWWvwv
        IWWvvvvvvvvvvvvwwi
        IIwwwwwwwwwwwwwwii
        vvvvvvvvvvvvvvvvvv
    """,
    "crystal": """
        ........G.........
        .......GGg........
        .......GGgh.......
        ......GGggh...G...
        ......GGggh..GGh..
        ..G...GGggh..Ggh..
        .GGg..GGggh.GGgh..
        .GGgh.GGggh.Gggh..
        .GGghhGGgghGGggh..
        ..GgghGGgghGgghh.G
        ..GGghGGgghGggh.Gg
        G..GghGgghhGghhGgh
        Gg.GghGgghhgghhgh.
        .ghcghGgghhghhdhh.
        .CcccdhgghhhcccddC
        CFfffeFfffeFfffeee
    """,
    "shelf": """
        WWWWWWWWWWWWWWWWWWWw
        WWWWWWWWWWWWWWWWWWww
        wwwwwwwwwwwwwwwwwwwv
        Wkkkkkkkkkkkkkkkkkkv
        WrRkUukkmMkyykrrUUkv
        WrRbUuBkmMryykrrUubv
        WrRbUuBkmMrywkrqUubv
        WWWWWWWWWWWWWWWWWWwv
        Wkkkkkkkkkkkkkkkkkkv
        WUkmMrRkkkkBbUukyrRv
        WUumMrRkkbbBbUukyrRv
        WUumnrqkbBbBbUukwrqv
        WWWWWWWWWWWWWWWWWWwv
        Wkkkkkkkkkkkkkkkkkkv
        WbBkyyUukrRmMkkkUukv
        WbBryyUukrRmMbBkUukv
        WbbrywUukrqmnbBkUukv
        Wwwwwwwwwwwwwwwwwwwv
        vv................vv
    """,
    "stalagmite": """
        ........C.........
        ........Cc........
        .......CCc........
        .......Cccd.......
        .......Cccd.......
        ......CCccd.......
        ......Cccfd...C...
        ......CCccfe..Cd..
        .....CCcccfe..Cd..
        ..C..Ccdcffe.CCcd.
        ..Cd.CCccffe.Cccd.
        .CCdCCcccffeeCcfe.
        .CccCCccdfffCCcfe.
        .CcfCcccfffeCccffe
        CCcfCccffffeCcfffe
        CcfFcffffeeFcffeee
        FffFfffffeeeFffeee
        .ffeffeeeeeeeeeee.
    """,
    "statue": """
        ......CCc.......
        .....CCCcd....C.
        .....CdCdd....C.
        .....CCccd...CCd
        ......Ccd.....C.
        ...CCCCcccd...c.
        ..CCCCccccdd..c.
        .CCCdCCccdccdCc.
        .CcCdCccddfccCd.
        .CCcdCCccdf...c.
        ..cd.Ccdcdf...c.
        .....CcdCdf...c.
        ....CCcdCcdf..c.
        .CCCCCcdCcdfCCcc
        .CCCCCCCCCCCCCcd
        .ddddddddddddddd
        ..FFffyyyffffee.
        ..Ffffffffffeee.
        .cccccccccccccdd
    """,
    "table": """
        ............Y.......
        ............y.......
        WWWWWWWWWWWWBWWWWWWw
        WWwwIIIwwwwwBwwwwwww
        WWWIBBBIWWWiiiWWrWWw
        WWwIBbBIwwwwwwwrRrww
        WWWWIIIWWWWWWWWWrWWw
        WWwwwwwwwwwwwwwwwwww
        WWWWWWWWWWWWWWWWWWWw
        wwwwwwwwwwwwwwwwwwwv
        vvvvvvvvvvvvvvvvvvvv
        .Wwv.v........v.Wwv.
        .Wwv.v........v.Wwv.
        .Wwv............Wwv.
        .wvv............wvv.
    """,
    "tent": """
        .........w..........
        .........Bb.........
        ........BBbb........
        .......BBBbbb.......
        .......BBBbbb.......
        ......BBBBbbbb......
        .....BBBBBbbbbS.....
        .....BBBBkkbbbS.....
        ....BBBBBkkbbbbS....
        ...rBBBBkkkkbbbSr...
        ...RrBBBkkkkbbbrq...
        ..BBRrBkkkkkkbrqSS..
        .BBBBRrkkkkkkrqbbSS.
        .BBBBBkkkvvkkkbbbSS.
        BBBBBBkkvvvvkkbbbbSS
        wbbbbkkvvvvvvkkSSSSw
    """,
    "throne": """
        .Y.....YY.....y.
        .Yy...YRry...Yy.
        .YyYYYYrqyyyyyy.
        .YyrrrrrrrrrqYy.
        .YyrRRRRRRrrqYy.
        .YyrRRRRrrrrqYy.
        .YyrRRrrrrrrqYy.
        .YyrRrrrrrrrqYy.
        .YyrrrrrrrrqqYy.
        YYYyqqqqqqqqYYyy
        YyyyRRRRRRRrYyyw
        .YyRRRRRRrrrrYw.
        .YyrrrrrrrrqqYw.
        .YyyyyyyyyyyyYw.
        CYywCCCCCCCCcyww
        CCCCCCCCCCCCcccd
        FFfffffffffffeee
    """,
    "toadstool": """
        ......GGGGgg........
        ....GGGBBGggggh.....
        ..GGGGGBBggggBggh...
        .GGBGGGgggggBBBghh..
        .GBBBGggggggggBgghh.
        GGGBgggggBBggggghhh.
        GggggggggBbggggghBhh
        gggggggggggggghhhhhh
        .hhhbbbbbbbbbbbbhhh.
        ....bbbBBBBbSbb.....
        .......BBBBbS.......
        .......BBBbbS.......
        .......BBBbbS...Gg..
        ..Gg..BBBBbbSS.Gggh.
        .Gggh.BBBbbbSS..Bb..
        ..Bb.BBBbbbbbSS.Bb..
        ..mMmnbbbbbSSSmMmn..
    """,
    "tomb": """
        ....CCCCCCCC....
        ..CCCCCCCCCCcc..
        .CCCCcdCCdcCCcd.
        .CCCCdCCCcdCCcd.
        .CCCCcdCcdcCCcd.
        .CCCdCCCCccdCcd.
        .CCdCCCddcccdcd.
        .CCdCddddddcdcd.
        .CCCdCCddccdCcd.
        .CCCdCCddccdccd.
        .CCCCdCddcdcccd.
        .CCCCcddddcccdd.
        .dddddddddddddd.
        ..FFfeFFfeFffe..
        ..FffeFffefffe..
        ..Fffffffffeee..
        cccccccccccccccd
        dddddddddddddddd
    """,
    "well": """
        .WWWWWWWWWWWWWWww.
        .WwvvvvvbbvvvvvWv.
        .Wv......b.....Wv.
        .Wv......b.....Wv.
        .Wv.CCCCCbCCcc.Wv.
        .WvCCdddWWwddccWv.
        CWvCkkkkIiikkkcWvd
        CCCkkuuuWwvuukkccd
        CCCkuuUUuuuuuukccd
        CCCCkuuuuUUuukcccd
        dCCCCCCCCCCccccddd
        FddcCCCCCccccdddee
        FFfddddddddddfeeee
        FfeFFffeFFffeffeee
        .FfffeFFffeFffeee.
        ...ffeffffeeeee...
    """,
}

LEVER = """
    .GG..........
    GGgg.........
    Gggh.........
    .ghI.........
    ...II........
    ....II.......
    .....Ii......
    ..IIIIIiiii..
    .IIkkkIikkii.
    IIIIIIIIiiiii
    iiiiiiiiiiiii
"""
COG = """
    ...GG...
    .GGGggg.
    .GGkkgh.
    GGkkkkgh
    Ggkkkkhh
    .ggkkhh.
    .gghhhh.
    ...hh...
"""

# A key and its lock share a shape as well as a colour.
EMBLEMS = {
    "gold": "..GGG.. .GGggg. GGg.ggh Gg...gh Ggg.ghh .ggghh. ..hhh..",
    "silver": "GGGGGGg GGggggh Gg...gh Gg...gh Gg...gh Ggggghh ghhhhhh",
    "jade": "...G... ..GGg.. ..Ggg.. .GG.gg. .Gg.gh. GGggggh ghhhhhh",
    "ruby": ".GG.Gg. GGGGggh GGg.ggh Ggg.ghh .ggghh. ..ghh.. ...h...",
    "azure": "...G... ..GGg.. .GG.gg. GG...gh .gg.hh. ..ghh.. ...h...",
    "violet": "..GGg.. ..Ggg.. GGGgggh Ggg.ghh gggghhh ..ghh.. ..hhh..",
}
KEY_SHAFT = "....... ....... GGGGGGG hhhgggh ...Gh.g ...gh.h ......."
SHACKLE = ".IIIii. .I...i. .I...i."

PORTCULLIS_H = """
    I..I..I..I..I..I
    IIIIIIIIIIIIIIII
    i..i..i..i..i..i
    I..I..I..I..I..I
    I..I..I..I..I..I
    IIIIIIIIIIIIIIII
    i..i..i..i..i..i
    I..I..I..I..I..I
    I..I..I..I..I..I
    IIIIIIIIIIIIIIII
    i..i..i..i..i..i
    I..I..I..I..I..I
    i..i..i..i..i..i
"""
PORTCULLIS_V = """
    I..I
    IIII
    i..i
    I..I
    IIII
    i..i
    I..I
    IIII
    i..i
    I..I
    IIII
    i..i
    I..I
    i..i
"""

PEDESTAL = """
    ..CCCCCCCCCCCc..
    .CCCCyyyyyyCCcd.
    .dddddddddddddd.
    ....FFfyyffe....
    ....Ffffffee....
    ..CCCCCCcccccd..
    CCCCCCCCcccccccd
    FFfffffffffffeee
"""

# What is taken and kept. The heart stands on the pedestal.
HEART = """
    ..RRR...RRr..
    .RYYRR.RRRrr.
    RYRRRRRRRrrrq
    RYRRRYRRrrrrq
    RRRRYYYRrrrqq
    .RRRRYRrrrqq.
    ..rRRRrrrqq..
    ...rrrrrqq...
    ....rrrqq....
    .....rqq.....
    ......q......
"""
FINDS = {
    "lantern": """
        ...IIii...
        ..I....i..
        ..I....i..
        ...IIii...
        .IIIIiiii.
        IIIIIiiiii
        .IYYYYYyi.
        .IYYYYyyi.
        .IYYoYyyi.
        .IYoooyyi.
        .IyyoyyyI.
        IIIIIiiiii
        .iiiiiiii.
    """,
    "scrap": """
        .BBBBBB.BBBb..
        BBBBBBBBBBBBb.
        BBvvBBBBBBBBBb
        .BBBvBBBrBrBBb
        BBBBvBBBBrBBb.
        BBBBBvvBrBrBBb
        BBBBBBBvBBBBBb
        .BBBBBBBBBBbb.
        BBBbBBBBbbBb..
        bb..bbbb..b...
    """,
    "charm": """
        .yy.....yy.
        y..y...y..y
        .y..y.y..y.
        ..y..y..y..
        ....YYy....
        ..YYyyyyy..
        .YyUUBUuyy.
        YyUUBkBuuyy
        .yyUuBuuyw.
        ..yyyyyyw..
        ....yww....
    """,
}
WAY_ON = """
    ..GGGGG.. .GGGGGGg. GGg...GGg gg....GGg .....GGg. ....GGg.. ...GGg... ...ggg...
    ......... ...GGg... ...ggg...
"""
SECRET_WAY = ".GGGGGg. GGGgggGg GGg..... GGGg.... .GGGGGg. ....gGGg .....GGg GGg.gGGg .GGGGGg."

# The signs of twin gates.
RUNES = (
    "G...G .G.G. ..G.. .G.G. G...G",
    "GGGGG ..G.. ..G.. ..G.. ..G..",
    "GGGGG ..... GGGGG ..... GGGGG",
    "G...G GG..G G.G.G G..GG G...G",
    "G.G.G G.G.G GGGGG ..G.. ..G..",
    "..G.. .GGG. G.G.G ..G.. ..G..",
    "G...G G...G GGGGG G...G G...G",
    "GGGGG ....G GGG.G G...G GGGGG",
)
