### Parts of sentences

sentence = { $text }.
labelled = { $label }: { $text }
between-sentences = { " " }
between-items = { ", " }
under = menos de { $percent }%
way-up = arriba
way-right = derecha
way-down = abajo
way-left = izquierda
place = fila { $row }, columna { $column }
tile-at = { $tile } en { $place }
empty-cell = vacía
board-of-size = un tablero de { $size }
count-game =
    { NUMBER($count) } { $count ->
        [one] partida
       *[other] partidas
    }
count-minute =
    { NUMBER($count) } { $count ->
        [one] minuto
       *[other] minutos
    }
count-more-warning =
    { NUMBER($count) } { $count ->
        [one] aviso más
       *[other] avisos más
    }
count-move =
    { NUMBER($count) } { $count ->
        [one] jugada
       *[other] jugadas
    }
count-picture =
    { NUMBER($count) } { $count ->
        [one] imagen
       *[other] imágenes
    }
count-point =
    { NUMBER($count) } { $count ->
        [one] punto
       *[other] puntos
    }
count-second =
    { NUMBER($count) } { $count ->
        [one] segundo
       *[other] segundos
    }
count-thread =
    { NUMBER($count) } { $count ->
        [one] hilo
       *[other] hilos
    }

## The engine

window-engine-slow = El motor del juego tarda en responder. Tu partida está guardada.
static-engine-missing = No se pudo cargar el motor del juego. Necesita conexión la primera vez y un navegador con WebAssembly SIMD.
static-engine-failed = el motor falló ({ $fault })
server-away = El servidor de twenty48 no responde. Tu partida está guardada: vuelve a iniciar el servidor para seguir jugando.
standing-in = { $size } aún no está resuelto, así que juega otra IA en su lugar
part-not-loaded = no se pudo cargar esta parte de la página: conéctate y recarga

## The AI

watch-it = Verla jugar
guest-ready = Tu IA está lista: { $name }
guest-paused = En pausa: { $fault }
the-chance-of = la probabilidad de lograr { $goal }
the-points-to-come = los puntos por ganar
the-risk-of-losing = el riesgo de perder en { $moves } jugadas
the-coach-agrees = El entrenador está de acuerdo.
coach-prefers = { $verdict }: el entrenador prefiere jugar { $direction }.
verdict-coach-would-play = { $verdict }: el entrenador jugaría { $direction }.
coach-would-play = El entrenador jugaría { $direction }.
coach-figures = Sus cifras indican { $figures }.
full-speed = Lo más rápido posible
stop = Detener
the-ai-is-playing = La IA está jugando.
thinking = Pensando…
pause = Pausar
start-the-ai = Iniciar la IA
no-move = no mueve
values-prompt = Iníciala, o avanza un paso, para ver cómo valora cada jugada.
last-move = Última jugada
next-move = Próxima jugada
mean-points = media de puntos
exact-chance-of = probabilidad exacta de lograr { $goal }
exact-points-to-come = puntos exactos por ganar
over-games = { $measure } en { $games }
at-depth = { $measure } a profundidad { $depth }
cut-short = cálculo cortado por el límite de tiempo
a-whole-number = un número entero
setting-range = Escribe { $kind } entre { NUMBER($min) } y { NUMBER($max) }. Mientras tanto sigue en { $value }.
solve-offer = Para un juego perfecto, resuelve el { $size }: { $cost }.
solve = Resolver
stop-solving = Dejar de resolver
solve-this-board = Resolver este tablero
solving-size = Resolviendo el { $size }
cancel = Cancelar
size-solved = El { $size } está resuelto: las pistas, las revisiones y las jugadas de la IA ya son exactas.
solver-stopped = El cálculo se detuvo. Puedes reiniciarlo en el panel de la IA.
table-cost = cerca de { $time } y { NUMBER($megabytes) } MB
speed-is = { $moves } por segundo
moves-at-rate = { $made }, { NUMBER($rate) } por segundo
a-number = un número
chosen = elegida
rating = valoración

## Hints and warnings

no-tile = Vacía
automatic = Automático
get-a-hint = Pedir pista
hint-prompt = Pulsa T o Pista para ver la mejor jugada.
no-move-is-left = No quedan jugadas.
why = ¿Por qué?
risk-assumption = El riesgo supone que después juegas solo para sobrevivir.
risk-within = Riesgo de perder en { $moves }: { $risk }
no-risk-within = Sin riesgo de perder en { $moves }
exact-points = { $points } puntos por ganar (exacto)
exact-chance = Probabilidad exacta de lograr { $goal }: { $chance }
chance = Probabilidad de lograr { $goal }: { $chance }
earlier-warnings = (Antes hubo { $warnings }.)
take-it-back = Deshacerla

## Panels

first-tile = ¡Tu primer { $tile }!
new-best-score = ¡Nuevo récord!
games = Partidas
won = Ganadas
review = Revisar
export = Exportar
learn = Aprender
lessons-offer = Seis lecciones breves te enseñan a llegar más lejos.
see-the-result = Ver el resultado
daily-notice = Esta es la partida diaria del { $day }.
daily-with-streak = Diaria. Racha: { $streak }
follow-on = Retomar
followed-notice = Esta partida sigue a una de otra app.
not-imported = No se importó { $file }: { $cause }.
deleted = Eliminado

## Games

ai-paused-at = La IA se pausó al llegar a { $tile }.
ai-made = La IA logró { $goal }.
the-ai-has-paused = La IA está en pausa.
day-spelling = un día se escribe así: { $today }
day-not-begun = el día { $day } aún no ha empezado
moves-missing = faltan algunas de sus jugadas
moves-mismatch = sus jugadas no llevan a su tablero
link-no-game = este enlace no es una partida: { $cause }
unknown-format = esta versión no reconoce su formato
part-missing = le falta una parte
game-full = Esta partida llegó a { NUMBER($limit) } jugadas, el máximo que se puede registrar.
deals-own-tiles = esta partida reparte sus propias fichas

## Pictures on the tiles

and-more = { $names } y { $count } más
restore = Restaurar
the-picture-was-removed = Se eliminó la imagen.
all-pictures-were-removed = Se eliminaron todas las imágenes.
pictures-added = Añadiste { $pictures }.
no-picture-added = No se añadió ninguna imagen: usa PNG, JPEG, WebP, GIF, BMP o SVG.
pictures-unreadable = Archivos ilegibles o de más de 64 MB: { $unreadable }.
pictures-skipped = Archivos omitidos por no ser imágenes: { $skipped }.
pictures-left-over = No quedaban fichas para { $count } más.

## Dropped files

use-on-the-tiles = Usar en las fichas
pictures-go-into-settings = Las imágenes de las fichas se añaden en Ajustes.

## Labels: first screen

keep-going = Seguir
play-again = Otra vez
take-back = Deshacer
score = Puntos
solve-my-board = Resolver tablero
actions = Acciones
coach = Entrenador
ai-panel = IA
title = 2048: juega o resuelve tu tablero con una captura de pantalla · twenty48
new-game = Nueva partida
share = Compartir
how-to-play-keys = *Cómo jugar:* usa las flechas. Fusiona las fichas iguales.
how-to-play-touch = *Cómo jugar:* desliza las fichas. Las iguales se fusionan.
undo = Deshacer
hint = Pista
daily = Diaria
your-level = Tu nivel
one-step = Un paso
your-ai = Tu IA
speed = Velocidad
player = Jugador
pause-at-tile = Pausar en la ficha
never = Nunca
rate-my-moves-before-i-make = Valorar mis jugadas antes de hacerlas
description = Juega a 2048 o resuelve tu tablero: muestra una captura de pantalla de cualquier app de 2048 y una IA muy potente encontrará la mejor jugada.

## The board, notices, and what a screen reader hears

you-win = ¡Ganaste!
game-over = ¡Se acabó!
nothing-moves = { CAPITAL($direction) } no mueve nada.
board = Tablero
new-tiles-are = fichas nuevas { $spawn }
say-made = Fusión: { $tile }.
say-new = Nuevo { $tile }.
say-new-game = Nueva partida: { $tiles }.
say-resumed = Partida reanudada en la jugada { $moves }.
move-taken-back = Jugada deshecha.
say-score = Puntos: { $score }.
say-game-over = Fin de la partida.
close = Cerrar
hide-panel = Ocultar: { $panel }
module-missing = No se pudo cargar parte de la página.
aim-goal = ¡Fusiona hasta la *ficha { $goal }!*
aim-made = ¡Lograste el *{ $tile }!*
aim-next = ¡Ganaste! ¡Ahora, el *{ $tile }!*
best-helped-score = Récord asist.
best-score = Récord
won-and-over = Fin de la partida: no quedan jugadas.
made-tile = Lograste { $tile }.
link-this-computer = Este enlace solo se abre en este equipo.
link-this-network = Este enlace solo se abre en esta red.
copied =
    { $what ->
        [link] Enlace
       *[result] Resultado
    } copiado.
selected =
    { $what ->
        [link] Enlace
       *[result] Resultado
    } seleccionado, listo para copiar.
link-elsewhere = En otro lugar, pégalo en Mis partidas de cualquier twenty48.
reload = Recargar
not-stored =
    El navegador no guardó tus { $what ->
        [settings] ajustes
       *[pictures] imágenes
    }, así que se perderán al cerrar esta página.
storage-interrupted = El navegador cortó el acceso a tus partidas guardadas. Esta partida está a salvo, y basta con recargar.
storage-failed =
    No se puede guardar la partida: el almacenamiento de este navegador está { $trouble ->
        [full] lleno
       *[blocked] bloqueado
    }. Puedes seguir jugando y exportarla desde Mis partidas.
game-forked = Otra pestaña cambió esta partida. Las dos versiones están en Mis partidas.
settings-set-aside = No se pudieron leer algunos de tus ajustes. Se guardaron aparte.
game-damaged = Una partida guardada está dañada ({ $damage }). Se conserva aparte en Mis partidas.
fetching-network = Descargando la red de la IA, solo esta vez…
table-damaged = La tabla guardada de { $size } estaba dañada y se eliminó.
table-unkept = El navegador no tiene espacio para la tabla de { $size }, así que se perderá al cerrar esta página.
new-release = Hay una nueva versión.
game-put-away = Tu otra partida está en Mis partidas.
go-back = Volver
line-kept = Lo que deshiciste ({ $moves }) se conserva como partida en Mis partidas.
bring-it-back = Recuperarla
deleted-elsewhere = La partida que había aquí se eliminó en otra pestaña.
costs-streak = esta partida contará como asistida y no sumará a tu racha
costs-unaided = esta partida contará como asistida
warn-me = Avisarme tras una mala jugada
rate-my-moves = Valorar mis jugadas
setting-would-help = La opción «{ $name }» está desactivada aquí. Si la activas, { $cost }.
help-would-count = Si recibes ayuda, { $cost }.
help-me = Ayúdame
home-screen-apart = Esta app guarda sus partidas aparte de las de Safari. Para traer una, expórtala allí e impórtala en Mis partidas.
dismiss = Descartar
goal-is = el objetivo { $goal }
unusual-rules = Esta partida tiene { $differences }.
usual-rules = Reglas habituales
random-games = Partidas al azar
fixed-seed = Todas las partidas nuevas usan la semilla { $seed }.
no-such-screen = esta dirección no lleva a ninguna pantalla
game-not-exported = No se exportó la partida: { $cause }.
exported = Exportado: { $moves }.
export-all = Exportar todo ({ NUMBER($count) })
exported-part = Exportado: { $moves }, sin las que deshiciste ({ NUMBER($count) }).
what-you-pasted = lo que pegaste
already-imported = Ya está en Mis partidas: { $facts }.
imported = Importado: { $facts }.
game-limit = una partida puede ocupar { $limit } MiB como máximo
import-part = Importar lo anterior ({ $moves })
open-in-editor = Abrir en el editor
board-not-game = es un tablero, sin jugadas

## Labels: more

share-a-picture = Compartir imagen
more = Más
watch-the-ai = Ver jugar a la IA
review-the-game = Revisar la partida
redo = Rehacer

## Labels: settings

settings = Ajustes
rows = Filas
columns = Columnas
theme = Tema
analysis-board = Análisis
picture-fit = Encuadre
seed = Semilla

## Labels: practice

practice = Práctica

## Labels: editor

edit-the-board = Editar el tablero

## Storage

storage-does-not-answer = el almacenamiento no responde
storage-refused = el navegador se negó a guardar los datos

## Labels: follower

follow-along = Seguir mi partida

## Labels: theme-editor

edit-theme = Editar tema

## Labels: games

my-games = Mis partidas
copy = Copiar
backup = Copia de seguridad

## The engine's own names

engine-player-network = Red neuronal
engine-summary-network = Calcula jugadas con una red que aprendió sola
engine-setting-depth = Profundidad
engine-help-network-depth = Máximo de jugadas que anticipa; menos en las líneas improbables
engine-setting-margin = Margen
engine-help-network-margin = Cuánto peor que la mejor puede parecer una jugada sin que se descarte, en porcentaje; en una red neuronal, del riesgo
engine-setting-tables = Tablas
engine-help-network-tables = Los finales exactos que la guían: 0 es ninguno, 1 cualquier libro de su archivo y 2 también los de `solve --for-network`
engine-player-expectimax = Expectimax
engine-summary-expectimax = Anticipa varias jugadas, con todas las fichas nuevas probables
engine-help-expectimax-depth = Máximo de jugadas que anticipa; menos en las líneas improbables
engine-setting-wall = Pared
engine-help-expectimax-wall = Valor de una ficha al principio de una línea, frente a 1 en el centro
engine-setting-far = Extremo
engine-help-expectimax-far = Valor de una ficha al final de una línea
engine-setting-space = Espacio
engine-help-expectimax-space = Premio por una casilla vacía
engine-setting-pair = Pareja
engine-help-expectimax-pair = Premio por dos fichas que se pueden fusionar
engine-setting-pair-stake = Peso de la pareja
engine-help-expectimax-pair-stake = Premio adicional por esa pareja, multiplicado por el peso de una ficha
engine-setting-inversion = Inversión
engine-help-expectimax-inversion = Penalización por una ficha detrás de otra menor, multiplicada por su peso
engine-setting-disorder = Desorden
engine-help-expectimax-disorder = Penalización adicional, multiplicada por la diferencia entre sus pesos
engine-setting-gap = Salto
engine-help-expectimax-gap = Penalización por cada duplicación que falta entre dos fichas vecinas
engine-setting-mess = Caos
engine-help-expectimax-mess = Penalización máxima de un tablero en juego, multiplicada por la suma de las fichas
engine-setting-loss = Derrota
engine-help-expectimax-loss = Penalización adicional por perder; mayor en la apertura
engine-help-expectimax-margin = Cuánto peor que la mejor puede parecer una jugada sin que se descarte
engine-setting-worth-growth = Aumento del valor
engine-help-expectimax-worth-growth = Una ficha de rango r vale r por este número elevado a r
engine-setting-stake-growth = Aumento del peso
engine-help-expectimax-stake-growth = Su peso es r por este número elevado a r
engine-player-monte-carlo = Montecarlo
engine-summary-monte-carlo = Juega muchas partidas al azar tras cada jugada y elige la mejor media de puntos
engine-setting-simulations = Simulaciones
engine-help-monte-carlo-simulations = Partidas al azar por cada jugada posible
engine-player-weighted = Ponderado
engine-summary-weighted = Valora cada jugada con unos pocos criterios simples, anticipando un poco
engine-help-weighted-depth = Jugadas propias que anticipa
engine-setting-points = Puntos
engine-help-weighted-points = Premio por cada punto ganado
engine-help-weighted-space = Premio por cada casilla vacía
engine-setting-order = Orden
engine-help-weighted-order = Penalización por una ficha que supera a otra más cercana a la esquina superior izquierda
engine-help-weighted-loss = Penalización por perder la partida
engine-player-random = Al azar
engine-summary-random = Hace cualquier jugada posible
engine-level-novice = Principiante
engine-summary-novice = Un jugador simulado que logra 2048 en una de cada diez partidas
engine-level-casual = Aficionado
engine-summary-casual = Un jugador simulado que logra 2048 en casi la mitad de sus partidas
engine-level-strong = Avanzado
engine-summary-strong = Un jugador simulado que logra 2048 en nueve de cada diez partidas
engine-level-best = Máximo
engine-summary-best = Nuestra mejor IA
engine-player-exact = Exacto
engine-summary-exact = Juega a la perfección en los tableros resueltos
engine-setting-goal = Objetivo
engine-help-exact-goal = La ficha que busca lograr; con 0 juega por los puntos
engine-setting-horizon = Horizonte
engine-help-monte-carlo-horizon = Jugadas tras las que se corta una partida al azar
engine-player-guest = Tu IA
engine-formation-block = Bloque
engine-formation-snake = Serpiente
engine-formation-perimeter = Perímetro
engine-theme-classic = Clásico
engine-theme-tortoise = Tortuga
engine-theme-high-contrast = Alto contraste
