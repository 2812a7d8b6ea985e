### Translated from English by a language model.

## Parts of sentences

between-groups = { "; " }
count-cell =
    { NUMBER($count) } { $count ->
        [one] casilla
       *[other] casillas
    }
count-damaged-game =
    { NUMBER($count) } { $count ->
        [one] partida dañada
       *[other] partidas dañadas
    }
count-day =
    { NUMBER($count) } { $count ->
        [one] día
       *[other] días
    }
count-finished-game =
    { NUMBER($count) } { $count ->
        [one] partida terminada
       *[other] partidas terminadas
    }
count-mistake =
    { NUMBER($count) } { $count ->
        [one] error
       *[other] errores
    }
count-removed-mistake =
    { NUMBER($count) } { $count ->
        [one] error eliminado
       *[other] errores eliminados
    }
count-theme =
    { NUMBER($count) } { $count ->
        [one] tema
       *[other] temas
    }

## Backup

backup-also-holds = También contiene { $games }.
backed-up = Copia creada con { $things }, tu práctica y tus ajustes.
not-backed-up = No se creó la copia: { $cause }.
not-restored = No se restauró { $file }: { $cause }.
partly-restored = Solo se restauró parte de { $file }: { $cause }. Puedes reintentarlo sin riesgo.
restoring = Restaurando…
settings-not-stored = el navegador no guardó sus ajustes ni sus temas
restored = Restaurado: { $games }, { $themes } y { $pictures }.
your-practice-is-merged-too = También se incorporó tu práctica.
already-here = Ya tenías { $games }.
kept-as-found = Guardado tal como estaba: { $games }.
left-out = Omitido: { $games }.
backup-limit = una copia puede ocupar { $limit } MiB como máximo
backup-too-large = { $limit }: exporta y elimina las partidas más largas
no-backup = no es una copia de seguridad de twenty48
it-is-empty = el archivo está vacío
backup-cut = el archivo está incompleto o dañado
backup-newer = necesita una versión más reciente de twenty48
its-settings-are-damaged = sus ajustes están dañados
settings-limit = los ajustes pueden ocupar { $limit } KiB como máximo
theme-name-limit = el nombre de un tema puede tener { $limit } caracteres como máximo
theme-limit = un tema puede ocupar { $limit } KiB como máximo
picture-name-limit = el nombre de una imagen puede tener { $limit } caracteres como máximo
picture-limit = una imagen puede ocupar { $limit } MiB como máximo
backup-picture-damaged = su imagen { $name } está dañada
backup-list-damaged =
    sus { $list ->
        [practice] registros de práctica están dañados
        [bests] récords están dañados
        [themes] temas están dañados
        [pictures] imágenes están dañadas
       *[games] partidas están dañadas
    }

## Sharing

picture-saved = La imagen se guardó como { $file }.
try-again = Reintentar
not-shared = No se compartió la imagen: { $cause }.

## Practice

so-far = Hasta ahora: { $result }.
typically = Lo habitual: { $latest } en las últimas { $count } partidas, frente a { $before } en las { $count } anteriores.
chart-label = { $title } de cada partida, del { $first } al { $last }
daily-game = Partida diaria
score-is = Puntos: { NUMBER($score) }
flaw-late = Se empezó después de su día, así que no suma a tu racha.
flaw-helped = La IA ayudó, así que no suma a tu racha.
daily-result = { $points }, ficha mayor { $tile }, { $moves }
daily-about = Hoy, las mismas fichas para todos
done-with-streak = Hecha. Racha: { $streak }
done = Hecha
streak-is = Racha: { $streak }
go-on = Continuar
play = Jugar
yesterdays-game = Partida de ayer
daily-deleted = La ganaste, y la partida se eliminó
daily-not-begun = No la has empezado
streak-sentence = Racha: { $days }.
streak-rule = Un día suma a tu racha si empiezas su partida antes de la medianoche, hora local, y luego logras 2048 o juegas hasta el final sin la IA.
rival-playing = La IA está jugando con las mismas fichas…
your-result-to-share = Tu resultado, para compartir
daily-heading = twenty48, partida diaria { $day }
streak-in-days = Racha: { $days }
rival-result = La IA, anticipando { $depth } jugadas: { $result }.
rival-line = La IA: { $points }, ficha mayor { $tile }
rival-failed = La IA no jugó con estas fichas: { $cause }.
copy-the-result = Copiar el resultado
it-has-no-network = no tiene su red neuronal
rival-offline = conéctate una vez para descargarla
direction-pad = Jugadas
practice-board = Tablero de práctica
would-shift = Jugar { $direction } desplazaría una ficha grande.
start-again = Volver a empezar
show-chances = Ver probabilidades
hide-chances = Ocultar probabilidades
made-goal = ¡Lograste { $goal }!
make-another = Forma otro { $goal }.
make-goal = Forma un { $goal }.
chance-is = Probabilidad: { $chance }.
fit-and-run = Acierto: { $fit }. Mejores jugadas seguidas: { $run }
lost-no-move = Perdiste: no quedan jugadas.
lost-all-shift = Perdiste: cualquier jugada desplazaría una ficha grande.
lost-goal = Perdiste: ya no se puede lograr { $goal }.
best-was = Lo mejor era jugar { $direction }.
the-only-move = La única jugada.
best-move-made = La mejor.
good-move-made = Buena.
new-tile-cell = Casilla de la ficha nueva
new-tile = Ficha nueva
choose-new-tile = Elige la ficha nueva y luego su casilla.
random-tiles = Al azar
kindest = Las mejores
cruellest = Las peores
i-choose-them = Las elijo yo
endgame-board = Tablero de { $rows }×{ $columns }
endgame-diagram = { $rows }×{ $columns }, con { $count } fichas grandes
endgames = Finales
endgames-about = Posiciones apuradas, frente al juego perfecto
endgame-task = Las casillas marcadas tienen fichas grandes que no deben desplazarse. Forma un { $goal } en las demás.
endgame-cost = La primera vez, crear su tabla requiere { $cost }.
best-fit = Tu mejor acierto sin ayuda: { $fit }.
tile-to-make = Ficha objetivo
fit-explained = La tabla conoce la probabilidad de cada jugada con juego perfecto. Tu acierto empieza en 100%, y cada jugada lo multiplica por la fracción que conserva de la probabilidad de la mejor.
no-such-endgame = ese final no existe
solving = Resolviendo
solving-this-endgame = Resolviendo este final…
correct = ¡Correcto!
good-too = También es buena.
not-this-one = Esta no.
the-exact-chance-of = la probabilidad exacta de lograr { $goal }
the-exact-points = los puntos exactos por ganar
move-drops = Jugar { $direction } reduce { $measure } de { $from } a { $to }.
move-keeps = Jugar { $direction } mantiene { $measure } en { $value }
so-does = { $kept }, igual que { $direction }.
against-other = { $kept }, frente a { $value } si juegas { $direction }.
learn-about = Seis lecciones breves para jugar
lessons-done = Hechas: { $count }
start-here = Empieza aquí
no-such-lesson = esa lección no existe
step-of = Paso { $step } de { $count }
next = Siguiente
lesson-done = Lección terminada
remember = Recuerda: { $idea }.
next-lesson = Siguiente lección
finish = Terminar
remove-this-one = Eliminar este
no-mistakes-yet = Aún no hay nada. Cada partida tuya que revises añade su momento clave.
due-now = Para repasar ahora: { $count } de { $mistakes }.
nothing-due = Nada que repasar ahora. Tienes { $mistakes }, y el próximo repaso será { $when }.
the-mistake-was-removed = Se eliminó el error.
my-mistakes = Mis errores
mistakes-about = Repasa los momentos clave de tus partidas
mistakes-due = { $count } por repasar
start = Empezar
practise-anyway = Practicar igualmente
mistakes-explained = Si fallas, vuelve a los diez minutos; si aciertas, al cabo de un día, luego de tres y luego de más. El tablero se refleja de otra forma cada vez, para que aprendas la idea.
restore-mistakes = Restaurar { $mistakes }
mistake-source = Error { $place } de { $count }, de tu partida del { $date }
mistake-prompt = Aquí se torció tu partida. Busca una jugada mejor.
mistake-unplayable = Este no se puede jugar:
comes-back = Vuelve { $when }.
progress = Progreso
progress-about = La evolución de tus puntos, precisión y hábitos
progress-empty = Termina una partida y verás aquí tu progreso.
include-helped = Incluir partidas con pistas, jugadas deshechas o la IA
no-unaided-game = No has terminado ninguna partida sin ayuda en este tablero.
progress-summary = { $games }. Ganadas: { NUMBER($won) }. Récord: { NUMBER($topScore) }.
accuracy = Precisión
chart-explained = Cada punto es una partida, y la línea es la mediana de las diez últimas.
no-accuracy = El entrenador no pudo evaluar este tablero, así que no hay datos de precisión.
reviews-so-far = La precisión y los hábitos salen de las revisiones: { $games } hasta ahora.
lesson-link = Lección: { $title }
your-most-costly-habits = Los hábitos que más te cuestan
from-reviews = Según las últimas revisiones: { $games }.
easy = Fácil
easy-about = Los buenos hábitos dan con la jugada
medium = Intermedio
medium-about = Una regla general engaña
hard = Difícil
hard-about = Varias reglas generales engañan
puzzles = Problemas
puzzles-about = Encuentra la mejor jugada
puzzles-solved = Resueltos: { $count }
solved-of = { $solved } de { $count }
puzzle-method = Un jugador simulado de nivel { $level } continuó la partida { NUMBER($games) } veces tras cada jugada. De cada 100 partidas, la solución logra el objetivo en al menos { $margin } más que cualquier otra jugada.
puzzle-rule = Un problema queda resuelto si aciertas a la primera. Los que falles vuelven después de los demás.
no-such-grade = los problemas son fáciles, intermedios o difíciles
puzzle-progress = Problema { $number }. Resueltos: { $solved } de { $count }
puzzle-prompt = ¿Qué jugada da la mayor probabilidad de lograr { $goal }?
next-puzzle = Siguiente problema
show-the-answer = Ver la solución
answer-is = La solución es jugar { $direction }.
practice-not-stored = El navegador no guardó tu práctica, así que se perderá al cerrar esta página.
review-games = Revisar { $games }
reviewing-game = Revisando la partida { $place } de { $count }…
review-failed = No se pudieron revisar todas las partidas: { $cause }.
damaged-or-gone = una está dañada o ya no existe
back = Atrás
result-helped = { $result } (asistida)
data-not-loaded =
    no se pudieron cargar { $name ->
        [lessons] las lecciones
       *[puzzles] los problemas
    }: conéctate y recarga
shifts-large-tile = desplaza
label =
    { $label ->
        [blunder] Error grave.
        [mistake] Error.
       *[inaccuracy] Imprecisión.
    }
puzzles-of-grade =
    { $grade ->
        [easy] Problemas fáciles
        [medium] Problemas intermedios
       *[hard] Problemas difíciles
    }

## Review

better-line = Línea mejor
played-in = { $heading }, en { $seconds } s
legend-judged = ● mala jugada, ◆ mala suerte
legend-risky = ● jugada arriesgada
pale-stretches = Los tramos pálidos no se pudieron evaluar.
line-step = { $step } de { $count }: { $direction }. Las fichas nuevas son solo ejemplos.
the-last-board = El tablero final
move-number = Jugada { NUMBER($number) }
no-such-game = esta partida no está en Mis partidas
nothing-to-review = aún no hay jugadas que revisar
points-in-moves = { $points } en { $moves }
reviewed-so-far = Revisado: { NUMBER($done) } de { $moves }

## Solver

correct-the-board = Corregir el tablero
board-text-limit = un tablero puede ocupar 64 KiB de texto como máximo
cells-in-doubt = Hay { $cells } en duda. Toca la ficha correcta para la casilla marcada.
size-in-doubt = Se leyó como { $size }. Si falta parte del tablero, haz otra captura.
tap-to-correct = Si una ficha se leyó mal, tócala.
solver-guide = También puedes pegarla o arrastrarla, o poner las fichas a mano.
typing-stopped = { $fault }. Elige una casilla para seguir escribiendo
board-unchanged = El tablero no ha cambiado.
follow-risk = Riesgo de perder en { $moves }: { $risk }.
follow-chance = Probabilidad de lograr { $goal } si sigues los consejos: { $chance }.
follow-chance-another = Probabilidad de otro { $goal } si sigues los consejos: { $chance }.
follow-step = Jugada { $number }. Así queda el tablero tras jugar { $direction }: toca donde apareció el nuevo { $tile }.
screenshot-file-limit = el archivo de la imagen supera los { $limit } MB
screenshot-unreadable = el navegador no puede abrir esto como imagen: usa PNG, JPEG o WebP
screenshot-pixel-limit = la imagen supera los { $limit } megapíxeles
no-board = no se encontró ningún tablero de 2048: recorta la imagen o introduce las fichas a mano
several-boards = la imagen muestra más de un tablero: recórtala para dejar solo uno
board-too-large = la imagen muestra un tablero de más de 8×8
play-direction =
    { $direction ->
        [izquierda] A la izquierda
        [derecha] A la derecha
       *[other] Hacia { $direction }
    }
advice-game-over = Fin de la partida
reading-the-picture = Leyendo la imagen…
not-a-tile = «{ $text }» no es una ficha
too-many-cells = el tablero solo tiene { $count } casillas
row-too-short = la fila { $row } termina tras { $cells }, pero el tablero tiene { $columns } columnas

## Labels: editor

editor-cells = Casillas: escribe una ficha y luego un espacio
tile-for-the-selected-cell = Ficha de la casilla seleccionada
rows-of-this-board = Filas de este tablero
columns-of-this-board = Columnas de este tablero
choose-screenshot = Elegir una captura
play-on = Jugar aquí
ai-plays-on = Que siga la IA
follow-help = «Seguir mi partida» te da pistas para una partida que juegas en otra app.
type-or-paste-a-board = Escribe o pega un tablero
turn-board = Girar
clear = Vaciar
link-to-this-position = Enlace a esta posición

## Labels: review

lessons = Lecciones
moves-made = Jugadas hechas
earlier-bad-move = Mala jugada anterior
one-move-back = Retroceder una jugada
one-move-on = Avanzar una jugada
later-bad-move = Mala jugada siguiente
details = Detalles
no-move-at-fault = No se encontró ninguna mala jugada.
what-to-do-differently = Qué puedes mejorar
accuracy-caption = precisión
graph-totals = Lo que han aportado hasta aquí:
graph-moves = jugadas
graph-new-tiles = fichas nuevas
what-cost-most = Lo que más costó
risky-moves-heading = Jugadas arriesgadas
bad-luck = Mala suerte

## Labels: follower

i-played = Jugué
new-screenshot = Nueva captura

## Lessons. web/js/practice/lessons.json has their boards.

lesson-corner-title = La esquina
lesson-corner-about = Mantén tu ficha mayor en una esquina
lesson-corner-1-prompt = Una ficha grande se fusiona pocas veces, así que debe estar donde no estorbe. Lleva el 1024 a una esquina.
lesson-corner-1-praise = En la esquina no bloquea nada, y las fichas pequeñas tienen el resto del tablero.
lesson-corner-2-prompt = Ahora mantenlo ahí. ¿Qué jugada deja el 1024 donde está?
lesson-corner-2-praise = Arriba e izquierda nunca mueven la ficha de la esquina superior izquierda. Son tus jugadas habituales.
lesson-corner-3-prompt = Los dos 32 se pueden fusionar hacia la izquierda o hacia la derecha. Hazlo sin sacar el 1024.
lesson-corner-3-praise = El 1024 no se mueve. Toda fusión hacia la derecha se puede hacer también hacia la izquierda, ahora o en la próxima jugada.
lesson-home-row-title = La fila base llena
lesson-home-row-about = Mantén llena la fila de tu ficha mayor
lesson-home-row-1-prompt = La fila de tu ficha mayor es tu fila base. Tiene un hueco: llénalo.
lesson-home-row-1-praise = Una fila llena y sin parejas no puede deslizarse.
lesson-home-row-2-prompt = Arriba e izquierda no mueven nada. Pero la fila base está llena, así que hay una tercera jugada segura. Hazla.
lesson-home-row-2-praise = Las filas de abajo se movieron, y el 1024 no. Una fila base llena te da tres jugadas seguras.
lesson-home-row-3-prompt = Cuidado: esta fila está llena, pero tiene una pareja, así que se deslizará. Fusiona los 128 sin riesgo.
lesson-home-row-3-praise = Queda un hueco al final de la fila. Llénalo antes de volver a mover a la derecha.
lesson-chain-title = La cadena
lesson-chain-about = Forma cada ficha junto a aquella con la que se unirá
lesson-chain-1-prompt = Tus fichas bajan en cadena: 1024, 512, 256, 64. La cadena sigue por la segunda fila. Pon el 32 debajo del 64.
lesson-chain-1-praise = La cadena da la vuelta como una serpiente, y cada ficha queda junto a otra mayor.
lesson-chain-2-prompt = El 64 necesita pareja. Fusiona los dos 32 para que el nuevo 64 quede a su lado.
lesson-chain-2-praise = Los dos 64 ya se tocan, listos para fusionarse.
lesson-chain-3-prompt = Ahora une los dos 64 en la fila base.
lesson-chain-3-praise = La cadena está completa: 1024, 512, 256, 128. El próximo 128 la pondrá en marcha.
lesson-avoid-title = La jugada que debes evitar
lesson-avoid-about = Si puedes evitarlo, nunca muevas en sentido contrario a tu fila base
lesson-avoid-1-prompt = Una de las tres jugadas posibles separa la fila base de su borde. Haz una de las otras.
lesson-avoid-1-praise = La mala era abajo: se colarían fichas nuevas detrás de las grandes, donde no pueden fusionarse.
lesson-avoid-2-prompt = Los dos 32 se pueden fusionar hacia arriba o hacia abajo. Elige bien.
lesson-avoid-2-praise = Ninguna fusión justifica mover hacia abajo: hacia arriba consigues la misma.
lesson-avoid-3-prompt = Arriba e izquierda no mueven nada. Busca otra jugada antes de mover hacia abajo.
lesson-avoid-3-praise = Basta con mover una sola ficha pequeña. Eso trae una ficha nueva y, con ella, nuevas jugadas.
lesson-trouble-title = Salir de apuros
lesson-trouble-about = Con el tablero lleno, piensa una jugada más allá
lesson-trouble-1-prompt = Tuviste que mover hacia abajo y apareció una ficha nueva encima de tu fila base. Arréglalo.
lesson-trouble-1-praise = Vuelve enseguida, antes de que se cuelen más fichas. Solo el 64 está fuera de su sitio.
lesson-trouble-2-prompt = El tablero está lleno. Fusiona los 4 para que el nuevo 8 quede debajo de su pareja.
lesson-trouble-2-praise = Ya hay otra fusión lista. Con el tablero lleno, cada fusión debe preparar la siguiente.
lesson-trouble-3-prompt = Una más, sin ayuda. ¿Qué jugada mantiene viva la partida?
lesson-trouble-3-praise = El nuevo 4 queda debajo de otro 4, así que aún tienes jugada.
lesson-last-merges-title = Las últimas fusiones
lesson-last-merges-about = Fusiona la cadena desde su extremo menor
lesson-last-merges-1-prompt = La cadena está lista. Fusiona los 64 debajo del 128.
lesson-last-merges-1-praise = Se empieza por el extremo menor.
lesson-last-merges-2-prompt = Une los 128 en la fila base.
lesson-last-merges-2-praise = Ahora la fila tiene una pareja.
lesson-last-merges-3-prompt = Fusiona los 256 hacia la esquina.
lesson-last-merges-3-praise = Cada fusión prepara la siguiente.
lesson-last-merges-4-prompt = Y ahora los 512.
lesson-last-merges-4-praise = Una más.
lesson-last-merges-5-prompt = ¡Forma el 2048!
lesson-last-merges-5-praise = Ese es todo el método: una esquina, una fila base llena y una cadena.
fault-tears-home-row = Abajo rompe la fila base y deja que se cuelen fichas nuevas detrás.
fault-64-apart = El nuevo 64 queda a una columna de su pareja.
fault-8-alone = El nuevo 8 no tiene pareja al lado, así que no queda otra fusión lista.
fault-4-alone = El nuevo 4 no tiene pareja al lado, y la próxima ficha termina la partida.

## The theme editor

my-theme = Mi { $name }
faint-button-text = texto de los botones
too-faint = En blanco o negro por falta de contraste: { $parts }.
hard-to-read = Cuesta leer: { $parts }.
draft-kept = Tu borrador está en Temas eliminados.
keep-editing = Seguir editando
tile-colour = Ficha { $tile }
number-colour = Número de la ficha { $tile }
faint-text = texto
faint-score = puntos
colour-page = Página
colour-text = Texto
colour-board = Tablero
colour-cell = Casilla vacía
colour-score = Puntos
colour-scoreLabel = Rótulo de puntos
colour-button = Botón
colour-buttonText = Texto del botón
colour-loseVeil = Fondo al perder
colour-loseText = Texto al perder
colour-winVeil = Fondo al ganar
colour-winText = Texto al ganar
name = Nombre
page-colours = Página
tiles-and-their-numbers = Fichas y sus números
save-theme = Guardar tema

## The analysis board and the clock

analyse = Analizar
overview = Resumen
earlier-stage = Etapa anterior
later-stage = Etapa siguiente
any-tile = Ficha al azar
practise-from-here = Practicar desde aquí
practice-prompt = Haz una jugada. El entrenador la evalúa y la ficha nueva sale al azar.
analysis-keys = ← y → avanzan, con Shift hasta una mala jugada; ↑ y ↓ cambian de etapa. WASD juega. Luego 2 o 4, Tab e Intro colocan la ficha, o Intro una al azar.
stage-of = etapa { $stage } de { $count }
in-variation = en una variante
the-game-itself = La partida tal como se jugó
remove-variation = Eliminar { $name }
figures-are = { CAPITAL($measure) }
figures-withheld = Aquí no se muestran probabilidades, porque sigues jugando esta partida sin ayuda.
stop-practising = Dejar de practicar
practice-keys = Las flechas o WASD juegan. Con Shift, ← y → van a una mala jugada.
variation-not-saved = Esta variante no se guarda: la partida se ha cambiado o borrado en otra pestaña.
resume-for-help = Reanuda esta partida para recibir ayuda en ella.
too-many-variations = una partida guarda como máximo { $variations } variantes, con { NUMBER($moves) } jugadas en total
untimed = Algunas jugadas no tienen tiempo
split = { $tile } en { $time }
split-against-best = { $split } ({ $lead })
best-times = Mejor tiempo sin ayuda hasta cada ficha
where-time-went = En qué se fue el tiempo
time-for-tile = { $time } para esta ficha
longest-thought = la pausa más larga, { $time }

## Settings and My games

mark-daily = partida diaria del { $day }
top-score = Récord
mean-score = Media de puntos
largest-tile = Ficha mayor
moves-heading = Jugadas
mark-on-board = en el tablero
mark-followed = seguida desde otra app
largest-tile-is = ficha mayor { $tile }
game-rules = { $size }, fichas nuevas { $spawn }, { $date }
its-best-score = su récord
its-streak-day = su día en tu racha
deleting-removes = Si eliminas esta partida, también pierdes { $losses }.
resume = Reanudar
not-mine = No es mía
it-is-mine = Es mía
yes-and-unaided = Sí, y sin ayuda
delete = Eliminar
delete-for-good = ¿Eliminar para siempre?
damaged-game = Una partida dañada, guardada tal como estaba.
picture-not-added = No se añadió ninguna imagen: { $cause }.
tile-for-picture = Ficha para { $name }
remove-picture = Eliminar { $name }
from-tile = De la ficha { $tile }
latest-kept = Se conservan los { $limit } elementos más recientes.
restore-named = Restaurar { $name }
removed-list =
    { $what ->
        [themes] Temas eliminados
       *[pictures] Imágenes eliminadas
    } ({ $count })
erase-list =
    Borrar { $what ->
        [themes] estos temas
       *[pictures] estas imágenes
    }…
erase-for-good = Borrar para siempre
language-not-stored = No se puede cambiar de idioma mientras el navegador no guarde nada.
reset-player = Restablecer { $player }
machine = La IA usa { $threads }, con instrucciones { $instructions }.
theme-too-large = un tema puede ocupar 64 KiB como máximo
theme-in-use = Ahora usas el tema «{ $name }».
before-an-edit = Antes de un cambio
never-saved = Sin guardar
theme-not-exported = No se exportó el tema: { $cause }.
theme-deleted = Se eliminó «{ $name }».
mark-won = ganada
mark-over = terminada
mark-helped = asistida
new-tiles = Fichas nuevas
usual-goal = Habitual
random-seed = Al azar
board-size = Tamaño del tablero
new-game-of-size = Nueva partida de este tamaño
show-timer = Mostrar un cronómetro
sounds = Sonidos
vibration = Vibración
language = Idioma
language-help = Un modelo de lenguaje hizo las traducciones al chino y al español
look-heading = Aspecto
animation = Animación
tempo-off = Desactivada
tempo-fast = Rápida
tempo-normal = Normal
tempo-slow = Lenta
tempo-help = Siempre desactivada si tu sistema pide reducir el movimiento
import-theme = Importar tema
export-theme = Exportar tema
delete-theme = Eliminar tema
tile-pictures = Imágenes de las fichas
pictures-help = Un archivo como 2.png o 2048.jpg va a esa ficha, y los demás ocupan en orden las fichas libres. Una carpeta reemplaza todas las imágenes. También puedes arrastrar aquí archivos o carpetas.
add-pictures = Añadir imágenes
choose-a-folder = Elegir carpeta
show-the-number-on-top = Mostrar el número encima
fill-the-tile = Llenar la ficha
whole-picture = Imagen completa
remove-all-pictures = Eliminar todas las imágenes
level-help = El nivel para el que el entrenador da las probabilidades. Automático se basa en las partidas que terminaste sin pistas y sube con tu ficha mayor
advanced = Avanzado
spawn-help = Cada ficha con su probabilidad en porcentaje, como en 2:80,4:15,8:5
goal-tile = Ficha objetivo
goal-help = Suele ser 2048, o menos en un tablero pequeño
seed-help = Con una semilla, todas las partidas nuevas reparten las mismas fichas
start-with-these-rules = Empezar con estas reglas
ai-settings-for-this-board = Ajustes de la IA para este tablero
keys = Teclas
keys-move = Mover
keys-arrows = Flechas, WASD o HJKL
undo-redo = Deshacer, rehacer
keys-undo = U o Z, Y
keys-new-game = Nueva partida
keys-hint = T o ?
edit-the-board-review = Editar el tablero, revisar
ai-plays-or-pauses = Iniciar o pausar la IA
ai-makes-one-move = Una jugada de la IA
credits = Basado en el juego de Gabriele Cirulli. La tipografía es Clear Sans, de Intel, con licencia Apache 2.0.
paste-a-game = Pegar una partida
or-paste-a-game-here = O pega aquí una partida
show-more = Ver más
add-a-game = Añadir una partida
import-a-game = Importar partida
set-up-a-board = Crear un tablero
import-help = De twenty48, 2048verse, andstatus/game2048 o el estado guardado del juego original.
back-up-everything = Crear copia de todo
restore-a-backup = Restaurar una copia
backup-help = Un solo archivo con tus partidas, práctica, temas, imágenes y ajustes. Al restaurarlo, se suma a lo que ya hay. El navegador guarda por separado cada dirección y puerto, y una copia lleva tus partidas de uno a otro.
statistics = Estadísticas
statistic = Estadística
unaided-games = Sin ayuda
helped-games = Asistidas
helped-help = Las partidas asistidas usaron la IA o Deshacer, empezaron en un tablero editado, o se importaron y no las marcaste como tuyas.
game-link = Enlace para que un amigo juegue esta misma partida
