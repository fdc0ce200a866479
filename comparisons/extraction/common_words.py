"""Everyday words of forms and contracts. They are capitalised often, and are nobody's name."""

_WORDS = """
    about above accept acceptance accepted accompanying acknowledge acknowledged acknowledges
    act action additional advice after again against agreeing alarm alone already also amended
    annexure another answer anyone anything apply approved are area ask asked attached authority
    available away back because been before behalf below between block board both box bound
    build but call called card cashier change changes charged check checked choice circle clause
    clearly client code common confirm confirmed confirms consent copy correct council cover
    date dated dealing declare deed default desk detach did document documents does done draft
    duplicate each easement edition either electronic electronically else enclosed end ending
    enter essential estate every everyone everything except execute exclusions expression extra
    facade faithfully few file filled first following foreign form from further general get give
    goods handling has have hello help her here hereby him his how identity important
    improvements included inclusions indicate individual information initial insert instructions
    interest into intent issued its joint jointly keys kind know late later leave letter limited
    listing lodged made make many me means might mine money more most much must my need needed
    next none not note nothing notice now number obligations of off office on once one online
    only open operator option optional or order original other otherwise our ours out outgoings
    over own page paid particulars parties people per permitted person place please possession
    prepare prepared press principal print printed private proceed proposal proposed provided
    purpose question reach read receipt recitals record regards registered release remarks
    request required resale response return right risk role same schedule seal second see select
    send sent services shall shares should show side sighted signed sincerely slip sole some
    someone speak special stamp statement status step still stock strike subject submitted such
    summary survival system take taken tax tell tenant tenants thank thanks that the their them
    then there these they thing third this those through tick till time title today together
    total transfer true two type under undersigned understand unless until upon us use used
    vacant version very via want warning was way we were what whatever when where whether which
    while who whole whom whose why wish with within without witness words would write writing
    written yes yet you your yours
"""
COMMON_WORDS = frozenset(_WORDS.split())
