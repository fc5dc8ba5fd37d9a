"""The words of a question that its answer need not contain. They are folded."""

_ENGLISH = """
a an the this that these those some any there here
i me my we us our you your he him his she her it its they them their
who whom whose which what when where why how whats
about as at by for from in into of on onto to with than
and or but so if then also very
am is are was were be been being have has had do does did
can could may might must shall should will would
i'm i've what's it's don't doesn't didn't can't won't isn't aren't please
"""
_CHINESE = """
的 地 得 了 着 过 吗 呢 吧 啊 呀 么 之 和 与 及 或 或者 以及 而 并 但
是 在 有 为 被 把 对 从 于 由 向 给 让
我 你 他 她 它 我们 你们 他们 这 那 这个 那个 这些 那些 该 其 个 一个 一下 一些 中 里
上 时 都 也 就 又 还 会 能 要
可以 应该 是否 是不是 能不能 有没有 请问 请
什么 甚么 为什么 为何 怎么 怎样 怎么样 怎么办 咋 咋办 如何 啥 谁 何 何时 何处 几
多少 多久 多大 多长
哪 哪个 哪些 哪里 哪儿 哪种 哪一 哪年 哪一年 哪支 哪位 哪家 哪本 哪部 哪款 哪条 哪天 什么样
"""
SMALL_WORDS = frozenset((_ENGLISH + _CHINESE).split())
