### Parts of sentences

sentence = { $text }。
labelled = { $label }：{ $text }
between-sentences = { "" }
between-items = { "，" }
under = <{ $percent }%
way-up = 向上
way-right = 向右
way-down = 向下
way-left = 向左
place = 第 { $row } 行第 { $column } 列
tile-at = { $tile }（{ $place }）
empty-cell = 空格
board-of-size = 棋盘（{ $size }）
count-game = { NUMBER($count) } 局
count-minute = { NUMBER($count) } 分钟
count-more-warning = { NUMBER($count) } 条提醒
count-move = { NUMBER($count) } 步
count-picture = { NUMBER($count) } 张图片
count-point = { NUMBER($count) } 分
count-second = { NUMBER($count) } 秒
count-thread = { NUMBER($count) } 个线程

## The engine

window-engine-slow = 游戏引擎响应缓慢。对局已保留。
static-engine-missing = 无法加载游戏引擎。首次使用需要联网，且浏览器须支持 WebAssembly SIMD。
static-engine-failed = 引擎出错（{ $fault }）
server-away = twenty48 服务器没有响应。对局已保留，重新启动服务器即可继续。
standing-in = { $size } 尚未求解，暂由另一个 AI 代替
part-not-loaded = 无法加载页面的这一部分，请联网后刷新

## The AI

watch-it = 观战
guest-ready = 你的 AI 已就绪：{ $name }
guest-paused = 已暂停：{ $fault }
the-chance-of = 合成 { $goal } 的成功率
the-points-to-come = 后续期望得分
the-risk-of-losing = 接下来 { $moves } 步内的死局风险
the-coach-agrees = 教练也会这样走。
coach-prefers = { $verdict }：教练认为{ $direction }更好。
verdict-coach-would-play = { $verdict }：教练会{ $direction }走。
coach-would-play = 教练会{ $direction }走。
coach-figures = 教练给出的数值是{ $figures }。
full-speed = 全速
stop = 停止
the-ai-is-playing = AI 正在玩。
thinking = 思考中…
pause = 暂停
start-the-ai = 启动 AI
no-move = 走不动
values-prompt = 启动 AI 或单步运行，即可查看它对各方向的评分。
last-move = 上一步
next-move = 下一步
mean-points = 平均得分
exact-chance-of = 合成 { $goal } 的精确成功率
exact-points-to-come = 精确的后续期望得分
over-games = { $games }模拟的{ $measure }
at-depth = { $measure }（深度 { $depth }）
cut-short = 因超时提前结束
a-whole-number = 整数
setting-range = 请输入 { NUMBER($min) } 到 { NUMBER($max) } 之间的{ $kind }。在此之前仍为 { $value }。
solve-offer = 求解 { $size } 即可得到完美走法：{ $cost }。
solve = 求解
stop-solving = 停止求解
solve-this-board = 求解此棋盘
solving-size = 正在求解 { $size }
cancel = 取消
size-solved = { $size } 已求解：提示、复盘和 AI 的走法现在都是精确的。
solver-stopped = 求解已停止，可在 AI 面板中重新开始。
table-cost = 耗时约 { $time }，占用约 { NUMBER($megabytes) } MB
speed-is = 每秒 { $moves }
moves-at-rate = { $made }，每秒 { NUMBER($rate) } 步
a-number = 数字
chosen = 已选
rating = 评分

## Hints and warnings

no-tile = 空格
automatic = 自动
get-a-hint = 获取提示
hint-prompt = 按 T 键或点“提示”查看最佳走法。
no-move-is-left = 已无路可走。
why = 为什么？
risk-assumption = 风险按此后只求存活的走法计算。
risk-within = { $moves }内死局风险 { $risk }
no-risk-within = { $moves }内无死局风险
exact-points = 后续期望得分 { $points }（精确）
exact-chance = { $goal } 成功率 { $chance }（精确）
chance = { $goal } 成功率 { $chance }
earlier-warnings = （此前还有 { $warnings }。）
take-it-back = 撤销这步

## Panels

first-tile = 首次合成 { $tile }！
new-best-score = 刷新最高分！
games = 局数
won = 获胜局数
review = 复盘
export = 导出
learn = 教程
lessons-offer = 六节小课，教你走得更远。
see-the-result = 查看成绩
daily-notice = 这是 { $day } 的每日挑战。
daily-with-streak = 每日挑战。连续打卡 { $streak } 天
follow-on = 继续同步
followed-notice = 本局与其他应用中的对局同步。
not-imported = 未能导入“{ $file }”：{ $cause }。
deleted = 已删除

## Games

ai-paused-at = AI 已在合成 { $tile } 后暂停。
ai-made = AI 合成了 { $goal }。
the-ai-has-paused = AI 已暂停。
day-spelling = 日期格式应如 { $today }
day-not-begun = { $day } 还没到
moves-missing = 缺少部分走法
moves-mismatch = 走法与局面不符
link-no-game = 此链接不是有效对局：{ $cause }
unknown-format = 当前版本无法识别其格式
part-missing = 内容不完整
game-full = 本局已达 { NUMBER($limit) } 步，这是对局记录的上限。
deals-own-tiles = 本局的新方块是自动生成的

## Pictures on the tiles

and-more = { $names } 及另外 { $count } 个
restore = 恢复
the-picture-was-removed = 已移除图片。
all-pictures-were-removed = 已移除全部图片。
pictures-added = 已添加 { $pictures }。
no-picture-added = 未添加图片：请使用 PNG、JPEG、WebP、GIF、BMP 或 SVG。
pictures-unreadable = 无法读取或超过 64 MB：{ $unreadable }。
pictures-skipped = 不是图片，已跳过：{ $skipped }。
pictures-left-over = 另有 { $count } 张没有方块可用。

## Dropped files

use-on-the-tiles = 用作方块图片
pictures-go-into-settings = 方块图片请在“设置”中添加。

## Labels: first screen

keep-going = 继续挑战
play-again = 再来一局
take-back = 撤销
score = 分数
solve-my-board = 局面求解
actions = 操作
coach = 教练
ai-panel = AI
title = 2048 在线玩，截图求解最佳走法 · twenty48
new-game = 新游戏
share = 分享
how-to-play-keys = *玩法：*用方向键移动方块，相同数字会合并。
how-to-play-touch = *玩法：*滑动屏幕移动方块，相同数字会合并。
undo = 撤销
hint = 提示
daily = 每日
your-level = 你的水平
one-step = 单步
your-ai = 你的 AI
speed = 速度
player = 算法
pause-at-tile = 合成后暂停
never = 不暂停
rate-my-moves-before-i-make = 在我走之前给各方向评分
description = 在线玩 2048 游戏，或求解你的局面：提供任意 2048 应用的截图，强大的 AI 即可找出最佳走法。

## The board, notices, and what a screen reader hears

you-win = 你赢了！
game-over = 游戏结束！
nothing-moves = 无法{ $direction }移动。
board = 棋盘
new-tiles-are = 新方块（{ $spawn }）
say-made = 合成 { $tile }。
say-new = 新方块 { $tile }。
say-new-game = 新游戏：{ $tiles }。
say-resumed = 从第 { $moves } 步继续对局。
move-taken-back = 已撤销。
say-score = 分数 { $score }。
say-game-over = 游戏结束。
close = 关闭
hide-panel = 隐藏：{ $panel }
module-missing = 页面的部分内容未能加载。
aim-goal = 合并方块，冲击 *{ $goal }！*
aim-made = 你合成了 *{ $tile }！*
aim-next = 你赢了！继续冲击 *{ $tile }！*
best-helped-score = 辅助最高
best-score = 最高分
won-and-over = 游戏结束：已无路可走。
made-tile = 你合成了 { $tile }。
link-this-computer = 此链接只能在本机打开。
link-this-network = 此链接只能在当前网络内打开。
copied =
    已复制{ $what ->
        [result] 成绩
       *[link] 链接
    }。
selected =
    已选中{ $what ->
        [result] 成绩
       *[link] 链接
    }，可以复制了。
link-elsewhere = 在别处，可将它粘贴到任意 twenty48 的“我的对局”中。
reload = 刷新
not-stored =
    浏览器未能保存你的{ $what ->
        [pictures] 图片
       *[settings] 设置
    }，关闭页面后将丢失。
storage-interrupted = 浏览器中断了页面对存档的访问。本局不受影响，刷新即可恢复。
storage-failed =
    无法保存对局：浏览器存储{ $trouble ->
        [full] 空间已满
       *[blocked] 已被禁用
    }。你可以继续玩，并在“我的对局”中导出。
game-forked = 另一个标签页改动了本局。两个版本都在“我的对局”中。
settings-set-aside = 部分设置无法读取，已另行保留。
game-damaged = 有一局存档已损坏（{ $damage }），已另行保留在“我的对局”中。
fetching-network = 正在下载 AI 的估值网络，只需下载一次…
table-damaged = 已保存的 { $size } 精确表损坏，现已删除。
table-unkept = 浏览器空间不足，无法保存 { $size } 精确表，关闭页面后将丢失。
new-release = 新版本已就绪。
game-put-away = 之前的对局已存入“我的对局”。
go-back = 返回该局
line-kept = 你撤销的 { $moves }已另存为一局，见“我的对局”。
bring-it-back = 找回
deleted-elsewhere = 这里的对局已在另一个标签页中被删除。
costs-streak = 本局将记为有辅助，且不计入连续打卡
costs-unaided = 本局将记为有辅助
warn-me = 走错后提醒我
rate-my-moves = 给各方向评分
setting-would-help = “{ $name }”在本局未开启。开启后，{ $cost }。
help-would-count = 使用辅助后，{ $cost }。
help-me = 使用辅助
home-screen-apart = 本应用与 Safari 的对局是分开保存的。如需转移，请在 Safari 中导出，再到“我的对局”中导入。
dismiss = 关闭通知
goal-is = 目标（{ $goal }）
unusual-rules = 本局使用了非常规的{ $differences }。
usual-rules = 常规规则
random-games = 随机开局
fixed-seed = 每局新游戏都使用种子 { $seed }。
no-such-screen = 此地址没有对应的页面
game-not-exported = 未能导出对局：{ $cause }。
exported = 已导出 { $moves }。
export-all = 导出全部 { NUMBER($count) } 步
exported-part = 已导出 { $moves }，不含你撤销的 { NUMBER($count) } 步。
what-you-pasted = 粘贴的内容
already-imported = “我的对局”中已有此局：{ $facts }。
imported = 已导入：{ $facts }。
game-limit = 对局不能超过 { $limit } MiB
import-part = 导入此前的 { $moves }
open-in-editor = 在编辑器中打开
board-not-game = 这只是一个局面，没有走法记录

## Labels: more

share-a-picture = 分享图片
more = 更多
watch-the-ai = 看 AI 玩
review-the-game = 复盘本局
redo = 重做

## Labels: settings

settings = 设置
rows = 行数
columns = 列数
theme = 主题
analysis-board = 分析棋盘
picture-fit = 缩放方式
seed = 种子

## Labels: practice

practice = 练习

## Labels: editor

edit-the-board = 编辑局面

## Storage

storage-does-not-answer = 存储没有响应
storage-refused = 浏览器拒绝保存

## Labels: follower

follow-along = 同步指导

## Labels: theme-editor

edit-theme = 编辑主题

## Labels: games

my-games = 我的对局
copy = 复制
backup = 备份

## The engine's own names

engine-player-network = 估值网络
engine-summary-network = 借助自学而成的估值网络向前搜索
engine-setting-depth = 深度
engine-help-network-depth = 最多向前看几步；概率低的变化会看得浅些
engine-setting-margin = 容差
engine-help-network-margin = 比最佳走法落后多少以内仍继续搜索，以百分比计；神经网络则按风险的百分比计
engine-setting-tables = 精确表
engine-help-network-tables = 用于指导的精确残局：0 为不用，1 为其文件自带的定式库（如有），2 再加上 `solve --for-network` 生成的残局
engine-player-expectimax = Expectimax
engine-summary-expectimax = 向前搜索数步，考虑每种较可能出现的新方块
engine-help-expectimax-depth = 最多向前看几步；概率低的变化会看得浅些
engine-setting-wall = 靠边
engine-help-expectimax-wall = 方块在一行或一列起点的价值，以中间位置为 1
engine-setting-far = 远端
engine-help-expectimax-far = 方块在一行或一列末端的价值
engine-setting-space = 空格
engine-help-expectimax-space = 每个空格的奖励
engine-setting-pair = 对子
engine-help-expectimax-pair = 两个方块可以合并时的奖励
engine-setting-pair-stake = 对子权重
engine-help-expectimax-pair-stake = 对子的额外奖励，乘以方块的权重
engine-setting-inversion = 逆序
engine-help-expectimax-inversion = 方块排在更小方块之后的惩罚，乘以其权重
engine-setting-disorder = 乱序
engine-help-expectimax-disorder = 额外惩罚，乘以两者的权重之差
engine-setting-gap = 断档
engine-help-expectimax-gap = 相邻两个方块之间每缺一级的惩罚
engine-setting-mess = 混乱
engine-help-expectimax-mess = 未结束局面所受惩罚的上限，乘以方块数字之和
engine-setting-loss = 死局
engine-help-expectimax-loss = 死局的额外惩罚；开局阶段更重
engine-help-expectimax-margin = 比最佳走法落后多少以内仍继续搜索
engine-setting-worth-growth = 价值增长
engine-help-expectimax-worth-growth = r 级方块的价值为 r 乘以此值的 r 次方
engine-setting-stake-growth = 权重增长
engine-help-expectimax-stake-growth = 其权重为 r 乘以此值的 r 次方
engine-player-monte-carlo = 蒙特卡洛
engine-summary-monte-carlo = 对每种走法随机模拟多局，选平均分最高的
engine-setting-simulations = 模拟局数
engine-help-monte-carlo-simulations = 每种可行走法的随机模拟局数
engine-player-weighted = 加权
engine-summary-weighted = 用几项简单指标衡量每种走法，只略向前看
engine-help-weighted-depth = 向前看自己的几步
engine-setting-points = 得分
engine-help-weighted-points = 每得一分的奖励
engine-help-weighted-space = 每个空格的奖励
engine-setting-order = 顺序
engine-help-weighted-order = 方块比更靠左上角的方块大时的惩罚
engine-help-weighted-loss = 死局的惩罚
engine-player-random = 随机
engine-summary-random = 在可行走法中任选一种
engine-level-novice = 新手
engine-summary-novice = 十局中有一局能合成 2048 的模拟玩家
engine-level-casual = 休闲
engine-summary-casual = 近半数对局能合成 2048 的模拟玩家
engine-level-strong = 高手
engine-summary-strong = 十局中有九局能合成 2048 的模拟玩家
engine-level-best = 最强
engine-summary-best = 我们最强的 AI
engine-player-exact = 精确解
engine-summary-exact = 在已求解的棋盘上步步完美
engine-setting-goal = 目标
engine-help-exact-goal = 要合成的方块；0 表示追求分数
engine-setting-horizon = 模拟步数
engine-help-monte-carlo-horizon = 每局随机模拟最多走几步
engine-player-guest = 你的 AI
engine-formation-block = 块状
engine-formation-snake = 蛇形
engine-formation-perimeter = 沿边
engine-theme-classic = 经典
engine-theme-tortoise = 乌龟
engine-theme-high-contrast = 高对比度
