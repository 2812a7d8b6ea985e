### Translated from English by a language model.

## Parts of sentences

between-groups = { "；" }
count-cell = { NUMBER($count) } 格
count-damaged-game = { NUMBER($count) } 局损坏的对局
count-day = { NUMBER($count) } 天
count-finished-game = { NUMBER($count) } 局已结束的对局
count-mistake = { NUMBER($count) } 道错题
count-removed-mistake = { NUMBER($count) } 道已移除的错题
count-theme = { NUMBER($count) } 个主题

## Backup

backup-also-holds = 其中还有 { $games }。
backed-up = 已备份 { $things }，以及练习记录和设置。
not-backed-up = 未能备份：{ $cause }。
not-restored = 未能恢复“{ $file }”：{ $cause }。
partly-restored = “{ $file }”只恢复了一部分：{ $cause }。可以放心重试。
restoring = 正在恢复…
settings-not-stored = 浏览器未能保存其中的设置和主题
restored = 已恢复 { $games }、{ $themes }和 { $pictures }。
your-practice-is-merged-too = 练习记录也已合并。
already-here = 原本已有：{ $games }。
kept-as-found = 按原样保留：{ $games }。
left-out = 已略过：{ $games }。
backup-limit = 备份不能超过 { $limit } MiB
backup-too-large = { $limit }，请导出并删除最长的几局
no-backup = 这不是 twenty48 的备份
it-is-empty = 文件是空的
backup-cut = 文件不完整或已损坏
backup-newer = 需要更新版本的 twenty48
its-settings-are-damaged = 其中的设置已损坏
settings-limit = 设置不能超过 { $limit } KiB
theme-name-limit = 主题名称不能超过 { $limit } 个字符
theme-limit = 主题不能超过 { $limit } KiB
picture-name-limit = 图片名称不能超过 { $limit } 个字符
picture-limit = 图片不能超过 { $limit } MiB
backup-picture-damaged = 其中的图片“{ $name }”已损坏
backup-list-damaged =
    其中的{ $list ->
        [practice] 练习记录
        [bests] 最高分记录
        [themes] 主题
        [pictures] 图片
       *[games] 对局
    }已损坏

## Sharing

picture-saved = 图片已保存为 { $file }。
try-again = 再试一次
not-shared = 未能分享图片：{ $cause }。

## Practice

so-far = 目前：{ $result }。
typically = 最近 { $count } 局通常为 { $latest }，此前 { $count } 局为 { $before }。
chart-label = { $first }至 { $last }每局的{ $title }
daily-game = 每日挑战
score-is = 分数：{ NUMBER($score) }
flaw-late = 本局是过了当天才开始的，不计入连续打卡。
flaw-helped = 本局有 AI 辅助，不计入连续打卡。
daily-result = { $points }，最大方块 { $tile }，{ $moves }
daily-about = 今天所有人的出块都相同
done-with-streak = 已完成，连续 { $streak } 天
done = 已完成
streak-is = 连续 { $streak } 天
go-on = 继续
play = 开始
yesterdays-game = 昨日挑战
daily-deleted = 你已获胜，但对局已删除
daily-not-begun = 你还没有开始
streak-sentence = 连续打卡：{ $days }。
streak-rule = 在当地午夜前开始当天的挑战，并且不借助 AI 合成 2048 或玩到结束，这一天就计入连续打卡。
rival-playing = AI 正在玩同一局…
your-result-to-share = 你的成绩，可供分享
daily-heading = twenty48 每日挑战 { $day }
streak-in-days = 连续打卡：{ $days }
rival-result = AI（向前看 { $depth } 步）：{ $result }。
rival-line = AI：{ $points }，最大方块 { $tile }
rival-failed = AI 未能玩这一局：{ $cause }。
copy-the-result = 复制成绩
it-has-no-network = 缺少估值网络
rival-offline = 请联网一次，以便下载
direction-pad = 方向
practice-board = 练习棋盘
would-shift = { $direction }会带动大数方块。
start-again = 重新开始
show-chances = 显示成功率
hide-chances = 隐藏成功率
made-goal = 你合成了 { $goal }！
make-another = 再合成一个 { $goal }。
make-goal = 合成 { $goal }。
chance-is = 成功率为 { $chance }。
fit-and-run = 吻合度：{ $fit }。连续最佳：{ $run } 步
lost-no-move = 失败：已无路可走。
lost-all-shift = 失败：怎么走都会带动大数方块。
lost-goal = 失败：已不可能合成 { $goal }。
best-was = 最佳走法是{ $direction }。
the-only-move = 唯一走法。
best-move-made = 最佳。
good-move-made = 不错。
new-tile-cell = 新方块的位置
new-tile = 新方块
choose-new-tile = 先选新方块，再选它的位置。
random-tiles = 随机
kindest = 最有利
cruellest = 最不利
i-choose-them = 我来选
endgame-board = { $rows }×{ $columns } 棋盘
endgame-diagram = { $rows }×{ $columns }，有 { $count } 个大数方块
endgames = 残局
endgames-about = 对照完美走法，练习棘手局面
endgame-task = 标出的格子里是大数方块，不能移动。请在其余格子里合成 { $goal }。
endgame-cost = 首次需要生成精确表，{ $cost }。
best-fit = 你的无辅助最高吻合度：{ $fit }。
tile-to-make = 目标方块
fit-explained = 精确表记有每种走法在完美发挥下的成功率。吻合度从 100% 开始，每走一步，就乘以这一步与最佳走法的成功率之比。
no-such-endgame = 没有这个残局
solving = 正在求解
solving-this-endgame = 正在求解此残局…
correct = 正确！
good-too = 也不错。
not-this-one = 不是这步。
the-exact-chance-of = 合成 { $goal } 的精确成功率
the-exact-points = 精确的后续期望得分
move-drops = { $direction }会使{ $measure }从 { $from } 降至 { $to }。
move-keeps = { $direction }走，{ $measure }为 { $value }
so-does = { $kept }，{ $direction }也一样。
against-other = { $kept }，{ $direction }则为 { $value }。
learn-about = 六节小课，边玩边学
lessons-done = 已学 { $count } 课
start-here = 从这里开始
no-such-lesson = 没有这一课
step-of = 第 { $step } 步，共 { $count } 步
next = 下一个
lesson-done = 本课完成
remember = 记住：{ $idea }。
next-lesson = 下一课
finish = 完成
remove-this-one = 移除此题
no-mistakes-yet = 还没有错题。每复盘一局自己的对局，其转折点就会加入这里。
due-now = 共 { $mistakes }，现有 { $count } 道待复习。
nothing-due = 共 { $mistakes }，暂无待复习的。下次复习：{ $when }。
the-mistake-was-removed = 已移除错题。
my-mistakes = 错题本
mistakes-about = 反复练习自己对局的转折点
mistakes-due = { $count } 道待复习
start = 开始复习
practise-anyway = 提前练习
mistakes-explained = 答错的题十分钟后再出现；答对的隔一天，再隔三天，之后间隔更长。局面每次都会重新翻转，让你记住的是思路。
restore-mistakes = 恢复 { $mistakes }
mistake-source = 第 { $place } 题，共 { $count } 题，来自你 { $date }的对局
mistake-prompt = 这里是那一局的转折点。请找出更好的走法。
mistake-unplayable = 此题无法练习：
comes-back = 下次复习：{ $when }。
progress = 成长记录
progress-about = 分数、准确率和习惯的变化
progress-empty = 完成一局后，这里会显示你的成长记录。
include-helped = 包括用过提示、撤销或 AI 的对局
no-unaided-game = 你还没有在此棋盘上完成过无辅助的对局。
progress-summary = 共 { $games }，获胜 { NUMBER($won) } 局。最高分：{ NUMBER($topScore) }。
accuracy = 准确率
chart-explained = 每个点代表一局，折线是最近十局的中位数。
no-accuracy = 教练无法评判此棋盘，因此没有准确率。
reviews-so-far = 准确率和习惯来自复盘，目前已复盘 { $games }。
lesson-link = 教程：{ $title }
your-most-costly-habits = 让你损失最大的习惯
from-reviews = 来自最近复盘的 { $games }。
easy = 简单
easy-about = 凭好习惯就能走对
medium = 中等
medium-about = 有一条经验会误导你
hard = 困难
hard-about = 有多条经验会误导你
puzzles = 谜题
puzzles-about = 找出唯一的最佳走法
puzzles-solved = 已解 { $count } 题
solved-of = { $solved } / { $count }
puzzle-method = 每种走法都由“{ $level }”水平的模拟玩家续玩了 { NUMBER($games) } 局。每 100 局中，正解达成目标的局数比其他任何走法至少多 { $margin } 局。
puzzle-rule = 第一次就走对才算解出。答错的题会在其余题目之后再次出现。
no-such-grade = 谜题只有简单、中等和困难三档
puzzle-progress = 第 { $number } 题。已解：{ $solved } / { $count }
puzzle-prompt = 怎么走，合成 { $goal } 的成功率最高？
next-puzzle = 下一题
show-the-answer = 查看答案
answer-is = 正解是{ $direction }。
practice-not-stored = 浏览器未能保存你的练习记录，关闭页面后将丢失。
review-games = 复盘 { $games }
reviewing-game = 正在复盘第 { $place } 局，共 { $count } 局…
review-failed = 部分对局未能复盘：{ $cause }。
damaged-or-gone = 对局已损坏或不存在
back = 返回
result-helped = { $result }（有辅助）
data-not-loaded =
    无法加载{ $name ->
        [puzzles] 谜题
       *[lessons] 教程
    }，请联网后刷新
shifts-large-tile = 动大数
label =
    { $label ->
        [blunder] 严重失误。
        [mistake] 失误。
       *[inaccuracy] 欠佳。
    }
puzzles-of-grade =
    { $grade ->
        [easy] 简单谜题
        [medium] 中等谜题
       *[hard] 困难谜题
    }

## Review

better-line = 更好的走法
played-in = { $heading }，用时 { $seconds } 秒
legend-judged = ● 坏棋，◆ 运气差
legend-risky = ● 冒险走法
pale-stretches = 浅色区段无法评判。
line-step = { $step } / { $count }：{ $direction }。新方块仅为示例。
the-last-board = 最终局面
move-number = 第 { NUMBER($number) } 步
no-such-game = “我的对局”中没有这一局
nothing-to-review = 还没有可复盘的走法
points-in-moves = { $points }，共 { $moves }
reviewed-so-far = 已复盘 { NUMBER($done) } / { $moves }

## Solver

correct-the-board = 修正局面
board-text-limit = 局面文本不能超过 64 KiB
cells-in-doubt = 有 { $cells }无法确定。请为标出的格子点选正确的方块。
size-in-doubt = 识别为 { $size } 棋盘。如果棋盘被遮挡或不完整，请重新截图。
tap-to-correct = 如有方块识别错误，点它即可修改。
solver-guide = 也可以粘贴或拖入截图，或逐格点选方块。
typing-stopped = { $fault }。请选择一格继续输入
board-unchanged = 局面没有变化。
follow-risk = { $moves }内死局风险：{ $risk }。
follow-chance = 按建议走，合成 { $goal } 的成功率为 { $chance }。
follow-chance-another = 按建议走，再合成一个 { $goal } 的成功率为 { $chance }。
follow-step = 第 { $number } 步。这是{ $direction }后的局面，请点一下新方块 { $tile } 出现的位置。
screenshot-file-limit = 图片文件超过 { $limit } MB
screenshot-unreadable = 浏览器无法打开这张图片，请使用 PNG、JPEG 或 WebP
screenshot-pixel-limit = 图片超过 { $limit } 兆像素
no-board = 图片中没有找到 2048 棋盘，请裁剪到棋盘，或手动点选方块
several-boards = 图片中有多个棋盘，请裁剪到只剩一个
board-too-large = 图片中的棋盘大于 8×8
play-direction = { $direction }走
advice-game-over = 游戏结束
reading-the-picture = 正在识别图片…
not-a-tile = “{ $text }”不是有效的方块
too-many-cells = 棋盘只有 { $count } 格
row-too-short = 第 { $row } 行只有 { $cells }，但棋盘有 { $columns } 列

## Labels: editor

editor-cells = 格子：输入方块数字，再按空格键
tile-for-the-selected-cell = 所选格子的方块
rows-of-this-board = 此棋盘的行数
columns-of-this-board = 此棋盘的列数
choose-screenshot = 选择截图
play-on = 接着玩
ai-plays-on = AI 接着玩
follow-help = “同步指导”可为你在其他应用中玩的对局提供提示。
type-or-paste-a-board = 输入或粘贴局面
turn-board = 旋转
clear = 清空
link-to-this-position = 此局面的链接

## Labels: review

lessons = 经验教训
moves-made = 已走步数
earlier-bad-move = 上一步坏棋
one-move-back = 后退一步
one-move-on = 前进一步
later-bad-move = 下一步坏棋
details = 详情
no-move-at-fault = 没有发现走错的地方。
what-to-do-differently = 改进建议
accuracy-caption = 准确率
graph-totals = 各自的累计影响：
graph-moves = 走法
graph-new-tiles = 新方块
what-cost-most = 损失最大的几步
risky-moves-heading = 冒险走法
bad-luck = 运气差

## Labels: follower

i-played = 我走的是
new-screenshot = 新截图

## Lessons. web/js/practice/lessons.json has their boards.

lesson-corner-title = 守住角落
lesson-corner-about = 把最大方块留在角落
lesson-corner-1-prompt = 大数方块很少合并，应该放在不碍事的地方。把 1024 滑进角落。
lesson-corner-1-praise = 它在角落不会挡路，其余空间都留给小方块。
lesson-corner-2-prompt = 现在守住它。怎么走能让 1024 不动？
lesson-corner-2-praise = 向上和向左永远不会移动左上角的方块，平时就走这两个方向。
lesson-corner-3-prompt = 两个 32 向左、向右都能合并。别让 1024 被带出角落。
lesson-corner-3-praise = 1024 没有动。向右能做的合并，向左也能做，不是这一步就是下一步。
lesson-home-row-title = 填满主行
lesson-home-row-about = 让最大方块所在的行保持填满
lesson-home-row-1-prompt = 最大方块所在的行就是主行。它还有个空位，把它填上。
lesson-home-row-1-praise = 一行填满且没有对子，就不会滑动。
lesson-home-row-2-prompt = 向上和向左都走不动了。不过主行已满，第三个方向也是安全的。走走看。
lesson-home-row-2-praise = 下面几行动了，1024 没动。主行填满，就有三个安全方向。
lesson-home-row-3-prompt = 小心：这一行虽满，却有对子，所以会滑动。请安全地合并两个 128。
lesson-home-row-3-praise = 行尾因此空出一格。先把它填上，再向右走。
lesson-chain-title = 排成链条
lesson-chain-about = 把每个方块合在它将要并入的方块旁边
lesson-chain-1-prompt = 方块由大到小排成链条：1024、512、256、64，再拐进第二行。把 32 放到 64 下面。
lesson-chain-1-praise = 链条像蛇一样拐弯，每个方块都挨着一个更大的。
lesson-chain-2-prompt = 64 需要配对。合并两个 32，让新的 64 落在它旁边。
lesson-chain-2-praise = 两个 64 已经相邻，可以合并了。
lesson-chain-3-prompt = 现在把两个 64 合并到主行。
lesson-chain-3-praise = 链条完整了：1024、512、256、128。再来一个 128 就能连续合并。
lesson-avoid-title = 禁忌方向
lesson-avoid-about = 不到万不得已，不要往背离主行的方向走
lesson-avoid-1-prompt = 这里有三种走法，其中一种会把主行拉离边缘。请走另外两种之一。
lesson-avoid-1-praise = 不能走的是向下：新方块会钻到大数方块后面，在那里无法合并。
lesson-avoid-2-prompt = 两个 32 向上、向下都能合并。想好再走。
lesson-avoid-2-praise = 不值得为了合并而向下：向上也能完成同样的合并。
lesson-avoid-3-prompt = 向上和向左都走不动了。先别急着向下，找找别的走法。
lesson-avoid-3-praise = 哪怕只移动一个小方块也行。它会带来新方块，也就有了新的走法。
lesson-trouble-title = 摆脱困境
lesson-trouble-about = 棋盘满了，就多想一步
lesson-trouble-1-prompt = 你被迫向下，主行上方出现了新方块。请补救。
lesson-trouble-1-praise = 趁更多方块还没钻进去，马上走回去。只有 64 错了位。
lesson-trouble-2-prompt = 棋盘满了。合并两个 4，让新的 8 落在另一个 8 下面。
lesson-trouble-2-praise = 现在又能合并了。棋盘满时，每次合并都要为下一次做好准备。
lesson-trouble-3-prompt = 再来一题，这次没有提示。往哪边走才能活下来？
lesson-trouble-3-praise = 新的 4 落在另一个 4 下面，所以还有路可走。
lesson-last-merges-title = 最后的合并
lesson-last-merges-about = 从小的一端开始收拢链条
lesson-last-merges-1-prompt = 链条已就绪。把两个 64 合并到 128 下面。
lesson-last-merges-1-praise = 从小的一端开始。
lesson-last-merges-2-prompt = 把两个 128 合并到主行。
lesson-last-merges-2-praise = 现在主行里有对子了。
lesson-last-merges-3-prompt = 朝角落合并两个 256。
lesson-last-merges-3-praise = 每次合并都为下一次做好了准备。
lesson-last-merges-4-prompt = 再合并两个 512。
lesson-last-merges-4-praise = 还差一步。
lesson-last-merges-5-prompt = 合成 2048！
lesson-last-merges-5-praise = 全部诀窍就是：守住角落，填满主行，排成链条。
fault-tears-home-row = 向下会拆散主行，让新方块钻到它后面。
fault-64-apart = 新的 64 与另一个 64 错开了一列。
fault-8-alone = 新的 8 旁边没有 8，接不上下一次合并。
fault-4-alone = 新的 4 旁边没有 4，下一个方块一出现就是死局。

## The theme editor

my-theme = { $name }（自定义）
faint-button-text = 按钮文字
too-faint = 对比度太低，已改用黑色或白色显示：{ $parts }。
hard-to-read = 不易看清：{ $parts }。
draft-kept = 草稿已存入“已移除的主题”。
keep-editing = 继续编辑
tile-colour = 方块 { $tile }
number-colour = 方块 { $tile } 上的数字
faint-text = 文字
faint-score = 分数
colour-page = 页面
colour-text = 文字
colour-board = 棋盘
colour-cell = 空格
colour-score = 分数
colour-scoreLabel = 分数标签
colour-button = 按钮
colour-buttonText = 按钮文字
colour-loseVeil = 结束遮罩
colour-loseText = 结束文字
colour-winVeil = 获胜遮罩
colour-winText = 获胜文字
name = 名称
page-colours = 页面
tiles-and-their-numbers = 方块及数字
save-theme = 保存主题

## The analysis board and the clock

analyse = 分析
overview = 概览
earlier-stage = 上一阶段
later-stage = 下一阶段
any-tile = 随机出块
practise-from-here = 从这里练习
practice-prompt = 请走一步。教练会给出评判，新方块随机出现。
analysis-keys = ← 和 → 逐步查看，按住 Shift 跳到失误；↑ 和 ↓ 切换阶段。WASD 走一步，再用 2 或 4、制表键和回车放置新方块，或直接回车随机出块。
stage-of = 阶段 { $stage }/{ $count }
in-variation = 变化中
the-game-itself = 实战
remove-variation = 删除 { $name }
figures-are = { $measure }
figures-withheld = 你仍在无辅助地进行这一局，所以这里不显示成功率。
stop-practising = 结束练习
practice-keys = 用方向键或 WASD 走棋。按住 Shift 再按 ← 或 → 跳到失误。
variation-not-saved = 此变化未保存：这一局已在另一个标签页中被更改或删除。
resume-for-help = 请先继续这一局，才能获取帮助。
too-many-variations = 每局最多保存 { $variations } 个变化，合计 { NUMBER($moves) } 步
untimed = 本局有部分步数没有计时
split = { $tile } 用时 { $time }
split-against-best = { $split }（{ $lead }）
best-times = 合成各方块的无辅助最佳用时
where-time-went = 时间花在哪里
time-for-tile = 本段用时 { $time }
longest-thought = 思考最久，{ $time }

## Settings and My games

mark-daily = { $day } 每日挑战
top-score = 最高分
mean-score = 平均分
largest-tile = 最大方块
moves-heading = 步数
mark-on-board = 当前对局
mark-followed = 同步自其他应用
largest-tile-is = 最大方块 { $tile }
game-rules = { $size }，新方块 { $spawn }，{ $date }
its-best-score = 它创下的最高分
its-streak-day = 当天的打卡记录
deleting-removes = 删除此局也会清除{ $losses }。
resume = 继续
not-mine = 不是我玩的
it-is-mine = 是我玩的
yes-and-unaided = 是，且无辅助
delete = 删除
delete-for-good = 永久删除？
damaged-game = 对局已损坏，按原样保留。
picture-not-added = 未添加图片：{ $cause }。
tile-for-picture = { $name } 对应的方块
remove-picture = 移除 { $name }
from-tile = 原属方块 { $tile }
latest-kept = 保留最近 { $limit } 项。
restore-named = 恢复“{ $name }”
removed-list =
    已移除的{ $what ->
        [themes] 主题
       *[pictures] 图片
    }（{ $count }）
erase-list =
    清除这些{ $what ->
        [themes] 主题
       *[pictures] 图片
    }…
erase-for-good = 永久清除
language-not-stored = 浏览器无法保存数据，暂时不能更改语言。
reset-player = 重置“{ $player }”
machine = AI 使用 { $threads }和 { $instructions } 指令运行。
theme-too-large = 主题不能超过 64 KiB
theme-in-use = 已启用主题“{ $name }”。
before-an-edit = 编辑前的版本
never-saved = 未保存
theme-not-exported = 未能导出主题：{ $cause }。
theme-deleted = 已删除“{ $name }”。
mark-won = 已获胜
mark-over = 已结束
mark-helped = 有辅助
new-tiles = 新方块
usual-goal = 默认
random-seed = 随机
board-size = 棋盘大小
new-game-of-size = 按此大小开局
show-timer = 显示计时器
sounds = 音效
vibration = 振动
language = 语言
language-help = 中文和西班牙文由语言模型翻译
look-heading = 外观
animation = 动画
tempo-off = 关
tempo-fast = 快
tempo-normal = 正常
tempo-slow = 慢
tempo-help = 系统要求减弱动态效果时始终关闭
import-theme = 导入主题
export-theme = 导出主题
delete-theme = 删除主题
tile-pictures = 方块图片
pictures-help = 名为 2.png、2048.jpg 之类的文件用于对应方块，其余文件依次分给还没有图片的方块。选择文件夹会替换全部图片。也可以把文件或文件夹拖到这里。
add-pictures = 添加图片
choose-a-folder = 选择文件夹
show-the-number-on-top = 在图片上显示数字
fill-the-tile = 填满方块
whole-picture = 完整显示
remove-all-pictures = 移除全部图片
level-help = 教练按哪种水平给出成功率。“自动”依据你未用提示完成的对局，并随最大方块提高
advanced = 高级
spawn-help = 各方块及其出现概率（百分比），如 2:80,4:15,8:5
goal-tile = 目标方块
goal-help = 通常为 2048，小棋盘上会更小
seed-help = 设定种子后，每局新游戏的出块都相同
start-with-these-rules = 按此规则开局
ai-settings-for-this-board = 此棋盘的 AI 设置
keys = 快捷键
keys-move = 移动
keys-arrows = 方向键、WASD 或 HJKL
undo-redo = 撤销、重做
keys-undo = U 或 Z、Y
keys-new-game = 新游戏
keys-hint = T 或 ?
edit-the-board-review = 编辑局面、复盘
ai-plays-or-pauses = 启动或暂停 AI
ai-makes-one-move = AI 走一步
credits = 改编自 Gabriele Cirulli 的游戏。字体为 Intel 的 Clear Sans，采用 Apache License 2.0 许可。
paste-a-game = 粘贴对局
or-paste-a-game-here = 或在此粘贴对局
show-more = 显示更多
add-a-game = 添加对局
import-a-game = 导入对局
set-up-a-board = 摆局面
import-help = 支持 twenty48、2048verse、andstatus/game2048 的对局，以及原版游戏的存档。
back-up-everything = 全部备份
restore-a-backup = 恢复备份
backup-help = 把对局、练习记录、主题、图片和设置存为一个文件。恢复时会添加到现有内容中。浏览器按地址和端口分开保存数据，可用备份在它们之间转移对局。
statistics = 统计
statistic = 统计项
unaided-games = 无辅助
helped-games = 有辅助
helped-help = 有辅助的对局是指：用过 AI 或撤销，从摆出的局面开始，或导入后未标记为自己所玩。
game-link = 让朋友玩同一局的链接
