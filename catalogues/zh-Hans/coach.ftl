### Translated from English by a language model.

## Parts of sentences

up = 向上
right = 向右
down = 向下
left = 向左
two-sentences = { $first }{ $second }
two-items = { $first }，{ $second }
two-groups = { $first }；{ $second }
two-steps = { $first } → { $second }
two-deeds = { $first }，同时{ $second }
whole-sentence = { $clause }。
measure-points = 精确的后续期望得分
measure-exact-chance = 合成 { $goal } 的精确成功率
measure-chance = 合成 { $goal } 的成功率
measure-at = { $measure }为 { $value }
keeping = { $way }走，{ $kept }
new-tile-at = 第 { $row } 行第 { $column } 列新出的 { $tile }

## Verdicts on a move

verdict-best = 最佳
verdict-good = 也不错
verdict-breaks = 破坏阵型
kind =
    { $kind ->
        [blunder] 严重失误
        [mistake] 失误
        [inaccuracy] 欠佳
        [risky] 冒险
        [slip] 小疏忽
       *[luck] 运气差
    }
move-heading =
    第 { NUMBER($number) } 步，{ $kind ->
        [blunder] 严重失误
        [mistake] 失误
        [inaccuracy] 欠佳
        [risky] 冒险
       *[slip] 小疏忽
    }
after-move = 第 { NUMBER($number) } 步之后

## Hints. $keeping is as in "Left keeps the chance of 2048 at 62%".

choice = AI 选择{ $way }。
choice-other-breaks = AI 选择{ $way }；{ $other }会破坏阵型。
keeping-other-drops = { $keeping }；{ $other }则降至 { $value }。
keeping-other-breaks = { $keeping }；{ $other }会破坏阵型。
keeping-only-move = { $keeping }，这也是唯一走法。
keeping-hopeless = { $keeping }：怎么走都希望不大。
keeping-all-sound = { $keeping }，其他走法也差不了多少。
figures-exact = 精确数值以完美发挥为前提，来自完整的精确表。
figures-missing = 未显示数值的走法，会走向教练未经验证的局面。
figures-none = 教练在这类局面上未经验证，因此不给出成功率和评价。
whose-chances =
    { $level ->
        [novice] 成功率按新手水平计算，即十局中有一局能合成 2048 的模拟玩家。
        [casual] 成功率按休闲水平计算，即近半数对局能合成 2048 的模拟玩家。
        [strong] 成功率按高手水平计算，即十局中有九局能合成 2048 的模拟玩家。
       *[best] 成功率按我们最强 AI 的水平计算。
    }
table-offer = 如需精确成功率，请运行 `{ $command }`：单核耗时约 { $time }，占用约 { $space }。
seconds = { NUMBER($count) } 秒
minutes = { NUMBER($count) } 分钟
hours = { NUMBER($count) } 小时

## What a move does. Each deed completes move-does.

move-does = { $way }{ $deed }。
it-does = 这一步{ $deed }。
beats-corner = 此时这比守住角落更重要。
two-equal-tiles = 两个 { $tile }
two-unequal-tiles = 方块 { $larger } 和 { $smaller }
harms-later = 的坏处稍后才显现：{ $best }的后续局面更好
merges = 能合并{ $both }
lines-up = 能对齐{ $both }
keeps-in-corner = 能把 { $tile } 留在角落
puts-in-corner = 能把 { $tile } 送进角落
moves-largest = 会移动 { $tile }，留下 { $count } 个空格
leaves-largest = 不会移动 { $tile }，留下 { $count } 个空格
risks-game = 有输掉的危险：{ $moves } 步内死局风险为 { $risk }，{ $best }则为 { $less }
cuts-risk = 能把 { $moves } 步内死局风险降至 { $risk }
makes-outside-corner = 会把 { $tile } 合在角落之外
misses-corner = 会错过把 { $tile } 送进角落的机会
pulls-from-corner = 会把 { $tile } 带出角落
may-be-forced-out = 会留下隐患：新方块有 { $share } 的概率把 { $tile } 逼出角落
keeps-next-move = 更有机会在下一步把 { $tile } 留在角落
parts = 会拆散{ $both }
leaves-apart = 没能让{ $both } 相邻
keeps-together = 能让{ $both } 保持相邻
brings-together = 能让{ $both } 靠到一起
leaves-further = 会让{ $both } 离得更远
leaves-nearer = 能让{ $both } 离得更近
leaves-unmerged = 没能合并{ $both }
misses-pair = 会错过{ $best }能对齐的一对 { $tile }
misses-new-pair = 会错过{ $best }能凑出并对齐的一对 { $tile }
lines-up-pair = 能对齐一对 { $tile }，供下一步合并
lines-up-new-pair = 能凑出并对齐一对 { $tile }，供下一步合并
shifts = 会带动 { $tile }，{ $best }则不会
leaves-in-place = 能让 { $tile } 留在原位
buries = 会把 { $tile } 困在大得多的方块之间
saves-from-burial = 能避免 { $tile } 被困住
leaves-gap = 会在 { $tile } 旁留下空位，新方块出在那里会挡路
leaves-fewer-gaps = 在 { $tile } 旁留下的空位更少
leaves-small-beside = 会把 { $small } 留在 { $large } 旁边，两者无法合并
leaves-none-beside = 不会把 { $small } 留在 { $large } 旁边
raises-risk = 会使 { $moves } 步内死局风险升至 { $risk }，{ $best }则为 { $less }
breaks-formation = 会破坏阵型
breaks-what-best-holds = 会破坏阵型，{ $best }则能保住

## A reviewed move

fall = { $way }会使{ $measure }降至 { $low }；{ $best }则能保持在 { $high }。
cost-little = { $way }损失不大，但会积少成多。
was-best = { $way }是最佳走法：{ $kept }。
was-good = { $way }走得不错：{ $kept }。
was-worse = { $way }走，{ $kept }，最佳走法则为 { $best }。
was-only-move = { $way }是唯一走法。
was-unjudged = { $way }。教练对这类走法的判断未经验证。
unlucky-tile = { $tile } 使{ $measure }从 { $before } 降至 { $after }。出块这么差的概率只有 { $share }。
costliest-tile = { $tile } 是造成损失最大的新方块。
no-more-room = 从这里起，局面再也没有喘息的空间。
no-fault = 没有发现走错的地方。

## A reviewed game

turning-point = 转折点
turning-point-slip = 转折点：最后的困境由此开始
weightiest-move = 最关键的一步
collapse = 本局最后 { $moves } 步中有 { $bad } 步坏棋。
habit-title =
    { $habit ->
        [corner] 离开角落
        [home-row] 松动大数方块
        [chain] 拆散本该相邻的方块
        [burying] 困住小方块
       *[crowding] 任由棋盘填满
    }
habit-advice =
    { $habit ->
        [corner] 把最大方块留在角落，只走不会移动它的方向。
        [home-row] 让最大方块所在的行保持填满，不要来回移动大数方块。
        [chain] 让每个方块挨着与它相同或是它两倍的方块，别让它们分开。
        [burying] 让小方块远离大数方块，它们在那里无法合并。
       *[crowding] 空格不多时要放慢节奏：能合并就合并，否则先为合并做准备。
    }
habit-heading = { $title }（{ $moves }）
endgame-made = { $tile }，已合成
endgame-missed = { $tile }，未合成
endgame-moves = 第 { NUMBER($first) } 至 { NUMBER($last) } 步，{ $verdict }
endgame-accuracy = 准确率 { $accuracy }
endgame-unjudged = 大部分未评判
about-accuracy = 与教练的走法一致，准确率为 100%；损失与随机乱走相当，则为 0%。
all-exact = 由精确表评判。
some-exact = 有 { $moves }由精确表评判。
some-unjudged = 有 { $moves }教练无法评判，只给出事实：风险有多大，破坏了什么。
luck-no-fault = 冲击 { $goal } 的过程中，没有发现走错的地方。
luck-moves-lost = 冲击 { $goal } 的过程中，走法造成的损失大于新方块。
luck-tiles-lost = 冲击 { $goal } 的过程中，新方块造成的损失大于走法。
graph-room = 空格占比
graph-points = 精确的后续期望得分，范围 0 至 { NUMBER($top) }
graph-chance = 合成 { $tiles } 的成功率，范围 0 至 { $top }
graph-chances = 各阶段下一个尚无把握的方块的成功率，范围 0 至 { $top }
moves = { NUMBER($count) } 步
costly-moves = { NUMBER($count) } 步损失较大
blunders = { NUMBER($count) } 次严重失误
mistakes = { NUMBER($count) } 次失误
inaccuracies = { NUMBER($count) } 次欠佳
risky-moves = { NUMBER($count) } 次冒险
slips = { NUMBER($count) } 次小疏忽
unlucky-tiles = { NUMBER($count) } 次出块不利
