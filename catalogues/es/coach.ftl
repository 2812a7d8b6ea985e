### Translated from English by a language model.

## Parts of sentences

up = arriba
right = derecha
down = abajo
left = izquierda
two-sentences = { $first } { $second }
two-items = { $first }, { $second }
two-groups = { $first }; { $second }
two-steps = { $first }, luego { $second }
two-deeds = { $first } y { $second }
whole-sentence = { $clause }.
measure-points = los puntos exactos por ganar
measure-exact-chance = la probabilidad exacta de lograr { $goal }
measure-chance = la probabilidad de lograr { $goal }
measure-at = { $measure } en { $value }
keeping = Jugar { $way } mantiene { $kept }
new-tile-at = El nuevo { $tile } (fila { $row }, columna { $column })

## Verdicts on a move

verdict-best = La mejor
verdict-good = También buena
verdict-breaks = Rompe la formación
kind =
    { $kind ->
        [blunder] Error grave
        [mistake] Error
        [inaccuracy] Imprecisión
        [risky] Arriesgada
        [slip] Un desliz
       *[luck] Mala suerte
    }
move-heading =
    Jugada { NUMBER($number) }, { $kind ->
        [blunder] error grave
        [mistake] error
        [inaccuracy] imprecisión
        [risky] arriesgada
       *[slip] desliz
    }
after-move = Tras la jugada { NUMBER($number) }

## Hints. $keeping is as in "Left keeps the chance of 2048 at 62%".

choice = La IA elige { $way }.
choice-other-breaks = La IA elige { $way }; { $other } rompe la formación.
keeping-other-drops =
    { $keeping }; { $other } { $of ->
        [points] los
       *[chance] la
    } reduce a { $value }.
keeping-other-breaks = { $keeping }; { $other } rompe la formación.
keeping-only-move = { $keeping }, y es la única jugada.
keeping-hopeless = { $keeping }: ninguna jugada da muchas esperanzas.
keeping-all-sound = { $keeping }, y ninguna otra jugada es mucho peor.
figures-exact = Las cifras exactas suponen un juego perfecto y salen de una tabla completa.
figures-missing = Una jugada sin cifra lleva a tableros en los que no se ha probado al entrenador.
figures-none = No se ha probado al entrenador en un tablero como este, así que no da probabilidades ni calificaciones.
whose-chances =
    { $level ->
        [novice] Las probabilidades son las de un principiante: un jugador simulado que logra 2048 en una de cada diez partidas.
        [casual] Las probabilidades son las de un aficionado: un jugador simulado que logra 2048 en casi la mitad de sus partidas.
        [strong] Las probabilidades son las del nivel avanzado: un jugador simulado que logra 2048 en nueve de cada diez partidas.
       *[best] Las probabilidades son las de nuestra mejor IA.
    }
table-offer = Para ver probabilidades exactas, ejecuta `{ $command }`: cerca de { $time } con un núcleo, y { $space }.
seconds =
    { NUMBER($count) } { $count ->
        [one] segundo
       *[other] segundos
    }
minutes =
    { NUMBER($count) } { $count ->
        [one] minuto
       *[other] minutos
    }
hours =
    { NUMBER($count) } { $count ->
        [one] hora
       *[other] horas
    }

## What a move does. Each deed completes move-does.

move-does = Jugar { $way } { $deed }.
it-does = { CAPITAL($deed) }.
beats-corner = Aquí eso importa más que la esquina.
two-equal-tiles = los dos { $tile }
two-unequal-tiles = el { $larger } y el { $smaller }
harms-later = solo perjudica más adelante: llegas a mejores tableros si juegas { $best }
merges = fusiona { $both }
lines-up = alinea { $both }
keeps-in-corner = mantiene el { $tile } en una esquina
puts-in-corner = lleva el { $tile } a una esquina
moves-largest =
    mueve el { $tile } y deja { $count } { $count ->
        [one] casilla vacía
       *[other] casillas vacías
    }
leaves-largest =
    no mueve el { $tile } y deja { $count } { $count ->
        [one] casilla vacía
       *[other] casillas vacías
    }
risks-game = pone en peligro la partida: { $risk } de riesgo de perder en { $moves } jugadas, frente a { $less } si juegas { $best }
cuts-risk = reduce a { $risk } el riesgo de perder en { $moves } jugadas
makes-outside-corner = forma el { $tile } fuera de la esquina
misses-corner = pierde la ocasión de llevar el { $tile } a una esquina
pulls-from-corner = saca el { $tile } de su esquina
may-be-forced-out = te obliga a sacar el { $tile } de su esquina con { $share } de las posibles fichas nuevas
keeps-next-move = hace más probable que la próxima jugada pueda mantener el { $tile } en su esquina
parts = separa { $both }
leaves-apart = deja separados { $both }
keeps-together = mantiene juntos { $both }
brings-together = junta { $both }
leaves-further = deja { $both } más lejos entre sí
leaves-nearer = deja { $both } más cerca entre sí
leaves-unmerged = deja sin fusionar { $both }
misses-pair = desaprovecha la pareja de { $tile } que se alinea si juegas { $best }
misses-new-pair = desaprovecha la pareja de { $tile } que se forma y se alinea si juegas { $best }
lines-up-pair = alinea una pareja de { $tile } para la próxima jugada
lines-up-new-pair = forma y alinea una pareja de { $tile } para la próxima jugada
shifts = desplaza el { $tile }, que se queda en su sitio si juegas { $best }
leaves-in-place = deja el { $tile } en su sitio
buries = encierra el { $tile } entre fichas mucho mayores
saves-from-burial = evita que el { $tile } quede encerrado
leaves-gap = deja un hueco junto al { $tile }, donde una ficha nueva estorbaría
leaves-fewer-gaps = deja menos huecos junto al { $tile }
leaves-small-beside = deja el { $small } junto al { $large }, con el que no puede fusionarse
leaves-none-beside = no deja ningún { $small } junto al { $large }
raises-risk = eleva a { $risk } el riesgo de perder en { $moves } jugadas, frente a { $less } si juegas { $best }
breaks-formation = rompe la formación
breaks-what-best-holds = rompe la formación; { $best } la mantiene

## A reviewed move

fall =
    Jugar { $way } reduce { $measure } a { $low }; { $best } { $of ->
        [points] los
       *[chance] la
    } mantiene en { $high }.
cost-little = Jugar { $way } costó poco, pero las jugadas así se acumulan.
was-best = Jugar { $way } era la mejor jugada: mantiene { $kept }.
was-good = Jugar { $way } era una buena jugada: mantiene { $kept }.
was-worse = Jugar { $way } deja { $kept }, frente a { $best } con la mejor jugada.
was-only-move = Jugar { $way } era la única jugada.
was-unjudged = { CAPITAL($way) }. No se ha probado al entrenador con una jugada así.
unlucky-tile = { $tile } redujo { $measure } de { $before } a { $after }. Solo había { $share } de probabilidad de una ficha tan mala.
costliest-tile = { $tile } costó más que cualquier otra ficha.
no-more-room = Desde aquí, el tablero ya no tuvo respiro.
no-fault = No se encontró ninguna mala jugada.

## A reviewed game

turning-point = El momento clave
turning-point-slip = El momento clave, donde empezó el último apuro
weightiest-move = La jugada que más pesó
collapse = Hubo { $bad } malas jugadas entre las últimas { $moves } de la partida.
habit-title =
    { $habit ->
        [corner] Salir de la esquina
        [home-row] Dejar sueltas las fichas grandes
        [chain] Separar fichas que van juntas
        [burying] Encerrar fichas pequeñas
       *[crowding] Dejar que se llene el tablero
    }
habit-advice =
    { $habit ->
        [corner] Mantén tu ficha mayor en una esquina y haz solo jugadas que la dejen ahí.
        [home-row] Mantén llena la fila de tu ficha mayor y no muevas las fichas grandes de un lado a otro.
        [chain] Pon cada ficha junto a su pareja o su doble, y no las separes.
        [burying] Mantén las fichas pequeñas lejos de las grandes, entre las que no pueden fusionarse.
       *[crowding] Cuando queden pocas casillas vacías, ve más despacio: haz una fusión o prepárala.
    }
habit-heading = { $title } ({ $moves })
endgame-made = { $tile }, logrado
endgame-missed = { $tile }, no logrado
endgame-moves = jugadas { NUMBER($first) } a { NUMBER($last) }, { $verdict }
endgame-accuracy = precisión { $accuracy }
endgame-unjudged = la mayoría sin evaluar
about-accuracy = La precisión es de 100% para las jugadas del propio entrenador y de 0% para las que pierden tanto como jugar al azar.
all-exact = Evaluada con una tabla exacta.
some-exact = Una tabla exacta evaluó { $moves }.
some-unjudged = El entrenador no pudo evaluar { $moves }. Ahí solo da los hechos: el riesgo y lo que rompe cada jugada.
luck-no-fault = De camino al { $goal }, no se encontró ninguna mala jugada.
luck-moves-lost = De camino al { $goal }, las jugadas costaron más que las fichas nuevas.
luck-tiles-lost = De camino al { $goal }, las fichas nuevas costaron más que las jugadas.
graph-room = La proporción de casillas vacías
graph-points = Los puntos exactos por ganar, de 0 a { NUMBER($top) }
graph-chance = La probabilidad de lograr { $tiles }, de 0 a { $top }
graph-chances = La probabilidad de lograr cada próxima ficha en duda, de 0 a { $top }
moves =
    { NUMBER($count) } { $count ->
        [one] jugada
       *[other] jugadas
    }
costly-moves =
    { NUMBER($count) } { $count ->
        [one] jugada costosa
       *[other] jugadas costosas
    }
blunders =
    { NUMBER($count) } { $count ->
        [one] error grave
       *[other] errores graves
    }
mistakes =
    { NUMBER($count) } { $count ->
        [one] error
       *[other] errores
    }
inaccuracies =
    { NUMBER($count) } { $count ->
        [one] imprecisión
       *[other] imprecisiones
    }
risky-moves =
    { NUMBER($count) } { $count ->
        [one] jugada arriesgada
       *[other] jugadas arriesgadas
    }
slips =
    { NUMBER($count) } { $count ->
        [one] desliz
       *[other] deslices
    }
unlucky-tiles =
    { NUMBER($count) } { $count ->
        [one] ficha desafortunada
       *[other] fichas desafortunadas
    }
