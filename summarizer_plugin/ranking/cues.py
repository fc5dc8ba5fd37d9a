"""Wording that says what a sentence is for. Words and patterns are all folded."""

import re


def _any(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns))


_PIECES = "post blogpost article blog guide tutorial essay note series piece paper talk entry"
_PIECE = f"(?:{_PIECES.replace(' ', '|')})"
_PERIOD = "year|month|week|summer|spring|fall|winter|morning|release"
_PURPOSES = (
    "explain describe introduce announce launch release present share show explore discuss walk"
    " outline cover summarize summarise highlight learn propose"
)


class Cue:
    """What a single word can signal. Plain integers, which NumPy takes quickly."""

    THIS = 1
    PIECE = 2  # after THIS, the post speaks of itself
    ITSELF = 3  # the same in one word
    PURPOSE = 4  # what the post or its subject does
    STOP = 5
    QUESTION = 6
    COLON = 7
    BEFORE_VERB = 8
    DETERMINER = 9


def _inflected(verbs: str) -> str:
    return " ".join(f"{v} {v}s {v}es {v.rstrip('e')}ed {v.rstrip('e')}ing" for v in verbs.split())


WORD_CUES = {
    word: cue
    for cue, words in {
        Cue.THIS: "this today's 本 这 此 本次 这次 本期 该 今天",
        Cue.PIECE: _PIECES + " 文章 篇文章 篇 一篇 文 教程 指南 系列 博文 博客 译文 笔记 演讲",
        Cue.ITSELF: "tldr here's 本文 本篇 这篇 此文 该文 本书 本文档 本片",
        Cue.PURPOSE: _inflected(_PURPOSES)
        + " excited pleased happy proud thrilled 介绍 分享 讲解 讲述 探讨 探索 分析 解析 剖析 阐述"
        " 解读 解释 总结 记录 回顾 梳理 带领 聊聊 演示 展示 讨论 概述 发布 宣布 推出 提出",
        Cue.STOP: '. 。 ! … " ” 」 ) । ~',
        Cue.QUESTION: "?",
        Cue.COLON: ":",
        Cue.BEFORE_VERB: "to we you i they it that can will is are be",
        Cue.DETERMINER: "the a an your our 了",
    }.items()
    for word in words.split()
}

#: An opening that needs the sentence before it.
LEANS = _any(
    r"(?:however|but|and|so|or|yet|also|then|thus|therefore|hence|instead|moreover|furthermore"
    r"|additionally|besides|meanwhile|otherwise|nevertheless|nonetheless|still|similarly|likewise"
    r"|consequently|finally|lastly|next,|second(?:ly)?|third(?:ly)?|plus|again|anyway|rather"
    r"|(?:un)?fortunately|luckily|indeed|of course|after all|even so|for (?:example|instance)"
    r"|in (?:addition|fact|contrast|other words|particular|turn)|as (?:a result|such)|specifically"
    r"|on the other hand|at the same time|to (?:that|this) end|to do (?:so|this|that)|well,|yes|no,"
    r"|first,|in doing so|in the mean(?:time|while)|[\w']+(?: can| will| are| have)? also"
    r"|that|those|these(?! days)|they|their|he|she|his|her|its|such|another|both|which|the latter"
    r"|it(?!(?:'s| is| can be| has| was) (?:been|time|hard|easy|no |often|important|a while))"
    r"|(?:(?:because of|despite|with|for|after|since|from|by|beyond|as part of|in|at|to \w+) )?"
    rf"(?:that|these|then|this(?! (?:[a-z-]+ )?(?:{_PIECE}|{_PERIOD}))))\b",
    r"(?:[\w',]+ ){1,4}(?:(?<=, )(?:s?he|they)|these(?! days)|do(?:ing)? so)\b",
    r".* th[eo]se (?:question|issue|problem|challenge|change|goal|effort|reason|concern)s\b",
    r"now (?:you|we|that)\b|[^,]+, (?:i|we) \w+ed this (?!post|article|blog)",
    r".* (?:both|all|each|some|one) of th[eo]se |thankfully|sadly|surprisingly",
    r"\w+ (?:did|do) (?:this|that)\b|[^,]* that (?:goal|end|problem|question),",
    r"the reason is|.*(?: all of th(?:at|is)| is (?:an?|one|a \w+) (?:example|exception))\.",
    r"[^,]{0,12}(?:这[种些样]|上述|[上前][面文](?:提|说|讲|的))|当时|回过头",
    r"[经通]过[前上]面|在(?:我们)?(?:进一步|继续)",
    r"但|然而|不过|可是|因此|所以|因而|于是|而|并且|同时|此外|另外|另一|除此|其次|再者|然后|接着",
    r"接下来|随后|最后|总之|综上|那么|否则|其中|为此|对此|由此|从而|当然|例如|比如|譬如|也就是",
    r"换句话|换言之|同样|相反|反之|与此|以上|上[述文]|通过(?:上|以上)|上面|前者|后者|第[二三四五][,、个点部]|[它他她]",
    r"何况|况且|再说|其[余他]的|至于|后来|结果[,是]|补充一下",
    r"其(?!实)|该(?!文)|此(?![文篇次])|还有|也|又|且|或者|因为|之后",
    r"我们?[还也]|即(?![使便将时])|实际上|事实上|可以看[出到]|可见|为了[^,。]{0,4}(?:这|上述)|基于此|在此|有了这|对于这",
    r"这(?!一?篇|次|本书|是一篇|[几两些][天年]|段时间|个?[周月])",
)

#: It points at something that a summary will not show.
POINTS = _any(
    r" (?:below|above|as follows|the following)\b",
    r"^here(?:'s| is) what .* looks? like",
    r" here(?<! is here)(?<! are here)[.!)]*$",
    r"^(?:please |you can )?(?:refer to|learn more|read (?:more|all about)|find out more|see) ",
    r"^(?:discover more|for (?:the )?(?:more|full|further) )",
    r"^here(?:'s| is| are) (?:\w+ ){1,2}example",
    r"请参[考阅见]|详见|下面是",
    r"如下|[下上][图表]|如图|图 ?\d|所示|以下(?!简称)|见下|这里[。)]",
)

#: A label that opens a byline, a credit or a note.
BYLINE = _any(
    r"\W*(?:(?:written|posted|published|edited|translated|reviewed|illustration|photo|image)s?"
    r" (?:by|on|credit|courtesy)\b|by (?!the )(?![a-z]+ing )[^ ]+ [^ ]+(?: [^ ]+)?$|last updated"
    r"|(?:updated?|edit)\b[^:]{0,25}:|copyright |©|(?:many |special )?thank(?:s| you)\b(?! to)"
    r"|(?:editor'?s'? note|note|disclaimer|disclosure|authors?|source|photo|image|credits?|tags?"
    r"|q|a|date|figure \d+|related|read more|see also|p\.?s\.?):)",
    r"\W*(?:(?:本文|文章|图片|原文)?(?:作者|译者|编者按?|编辑|审校|校对|翻译|来源|出处|整理|撰文|摄影"
    r"|记者|嘉宾|讲师|原文|标签|日期|时间|地点|声明|注|备注|更新)(?:简介|介绍)?|文|图 ?\d*)"
    r"\s*[:|/丨]",
    r"感谢|(?:目前|现|曾)?(?:就[读职]于|毕业于|任职于)|[现曾]任|\d{4} ?年加入",
    # A biography that has lost its subject.
    r"(?:[目当]前|长期|主要)?(?:专注|致力于|从事|热爱|热衷)",
    # A name, then nothing but job titles.
    r"(?:[^,]{2,4},|[^ -~]{2,3} )[^是在了将]*"
    r"(?:工程师|架构师|分析师|专家|负责人|创始人|贡献者|成员|作者)(?:之一)?[,。]",
    # A clause that only names the writer, after one that only names the post.
    r"本[文篇][为是][^,。]*, ?(?:本[文篇])?[作译]者[是为: ]*[^,。]{1,14}[,。]",
)

#: Reprint notices, and appeals to the reader.
ENGLISH_NOTICE = _any(
    r"\b(?:(?:originally|first) (?:published|posted|appeared)|cross-?posted|re-?(?:post|print)ed"
    r"|republished|thanks? (?:you )?for reading|subscribe (?:to (?:our|my|the)|now|here|for|and)"
    r"|sign up (?:for|to) (?:our|my)|follow (?:us|me) on|all rights reserved|min(?:ute)?s? read\b"
    r"|click here|thank you to|affiliate link"
    r"|(?:leave|drop) (?:us |me )?a (?:comment|line|note)|stay tuned"
    r"|let (?:us|me) know|(?:contact|email) (?:us|me)\b|share this (?:post|article|on)"
    r"|(?:also available|read this \w+) in [a-z]+(?:ish|ch|ese|an)\b|if you (?:liked|enjoyed)"
    r"|(?:views|opinions) expressed|scroll down for"
    r"|(?:post|article) (?:is|was) (?:co-?)?(?:written|authored|contributed) by"
    r"|guest post (?:by|from)"
    r"|hope (?:this|you) (?:blog|post|article|enjoy|found|like))"
)
CHINESE_NOTICE = _any(
    r"转载|转自|首发于|原载|原文(?:[链连]|地址|发[布表]|标题|作者)|阅读原文|查看原文|责任编辑",
    r"阅读[^,。]{0,8}分钟|读完[^,。]{0,8}分钟|预计阅读|全文[约共 ]*\d+ ?字|本文[约共 ]*\d+ ?字",
    r"扫码|扫描[^,。]{0,6}二维码|长按|关注[^,。]{0,12}(?:公众号|我们)",
    r"订阅[^,。]{0,12}(?:频道|电子报)",
    r"欢迎[^,。]{0,6}(?:关注|订阅|留言|加入|转发|点赞|star|投稿)|按赞",
    r"大家(?:[早晚]上|下午)?好|文末|文章底部|获取(?:方式|地址)|下载地址|[感谢]谢(?:大家|您|你)|希望(?:本文|这篇)",
    r"点击[^,。]{0,6}(?:链接|这里|[上下]方|查看|阅读)",
    r"本文已(?:过时|上传|收录|同步|归档)|下回分解|希望本次",
    r"敬请[期关]|钉钉群|微信群|交流群|本文(?:翻?译自|作者[ :])",
    r"版权(?:所有|声明|归)|未经[^,。]{0,6}(?:许可|授权)|感谢[^,。]{0,5}(?:阅读|观看|支持|参与)",
)

#: Addresses, code, mathematics and markup that the parser could not read.
RESIDUE = _any(
    r"://|www\.|@\w+\.|\{|\}|</|/>|\]\(|\*\*|\\[a-z]{2}|==|:=|=>| = |`|\$ ", r"\|(?![^《]*》)"
)

CLOSING_HEADING = _any(r"conclusion|summary|takeaway|tl;? ?dr|wrap|总结|小结|结[语论]|摘要")
