//! The columns of a data set. `docs/formats.md` describes them.

use std::{io::Write, sync::Arc};

use parquet::{
    basic::{Encoding, Type},
    column::writer::ColumnWriterImpl,
    data_type::{BoolType, DataType, FloatType, Int32Type, Int64Type},
    errors::Result,
    file::{
        metadata::KeyValue,
        properties::{EnabledStatistics, WriterProperties},
        writer::{SerializedFileWriter, SerializedRowGroupWriter},
    },
    schema::{parser::parse_message_type, types::SchemaDescriptor},
};
use twenty48_arena::{Ending, Outcome, Rated};
use twenty48_game::tile_value;

/// Our entry among a file's metadata.
pub(crate) const KEY: &str = "twenty48";

/// [`write`] fills them in this order.
const SCHEMA: &str = "message moves {
    required int64 seed;
    required int64 turn;
    required group board (LIST) { repeated group list { required int32 element (UINT_8); } }
    required group legal (LIST) { repeated group list { required boolean element; } }
    required int32 move (UINT_8);
    required group values (LIST) { repeated group list { required float element; } }
    optional int64 goal;
    required group chances (LIST) { repeated group list { optional float element; } }
    required int64 reward;
    required int64 score;
    required int64 final_score;
    required int64 final_max_tile;
    required int64 moves_left;
    required boolean cut_short;
}";

/// A whole game.
pub(crate) struct Played {
    pub outcome: Outcome,
    pub moves: Vec<Rated>,
}

pub(crate) fn new_file<W: Write + Send>(sink: W, about: String) -> Result<SerializedFileWriter<W>> {
    let mut properties = WriterProperties::builder()
        .set_key_value_metadata(Some(vec![KeyValue::new(KEY.into(), about)]))
        .set_dictionary_enabled(false)
        .set_offset_index_disabled(true)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_column_statistics_enabled("seed".into(), EnabledStatistics::Chunk);
    let schema = Arc::new(parse_message_type(SCHEMA)?);
    for column in SchemaDescriptor::new(schema.clone()).columns() {
        if matches!(column.physical_type(), Type::INT32 | Type::INT64) {
            properties = properties.set_column_encoding(column.path().clone(), Encoding::DELTA_BINARY_PACKED);
        }
    }
    SerializedFileWriter::new(sink, schema, properties.build().into())
}

/// Adds the games to a file, as one group of rows.
pub(crate) fn write<W: Write + Send>(file: &mut SerializedFileWriter<W>, games: &[Played]) -> Result<()> {
    let mut group = Group { writer: file.next_row_group()?, games };
    let whole = |number: u64| [Some(number as i64)];
    group.column::<Int64Type, _>(|game, _| whole(game.outcome.seed))?;
    group.column::<Int64Type, _>(|_, turn| whole(turn as u64))?;
    group.column::<Int32Type, _>(|game, turn| {
        game.moves[turn].board.ranks().iter().map(|&rank| Some(rank.into()))
    })?;
    group.column::<BoolType, _>(|game, turn| {
        game.moves[turn].values.map(|value| Some(value > f32::NEG_INFINITY))
    })?;
    group.column::<Int32Type, _>(|game, turn| [Some(game.moves[turn].chosen as i32)])?;
    group.column::<FloatType, _>(|game, turn| game.moves[turn].values.map(Some))?;
    group.column::<Int64Type, _>(|game, turn| [game.moves[turn].goal.map(|rank| tile_value(rank) as i64)])?;
    group.column::<FloatType, _>(|game, turn| game.moves[turn].chances)?;
    group.column::<Int64Type, _>(|game, turn| {
        whole(game.moves.get(turn + 1).map_or(game.outcome.score, |next| next.score) - game.moves[turn].score)
    })?;
    group.column::<Int64Type, _>(|game, turn| whole(game.moves[turn].score))?;
    group.column::<Int64Type, _>(|game, _| whole(game.outcome.score))?;
    group.column::<Int64Type, _>(|game, _| whole(game.outcome.max_tile))?;
    group.column::<Int64Type, _>(|game, turn| whole(game.outcome.moves - turn as u64))?;
    group.column::<BoolType, _>(|game, _| [Some(game.outcome.ending != Ending::GameOver)])?;
    group.writer.close().map(drop)
}

struct Group<'a, W: Write> {
    writer: SerializedRowGroupWriter<'a, W>,
    games: &'a [Played],
}

/// Few enough for their values to stay in the cache.
const ROWS_AT_ONCE: usize = 512;

impl<'a, W: Write + Send> Group<'a, W> {
    /// Fills the next column. `cell` gives a turn's values: one, or as many as every list of the column has.
    fn column<T: DataType, Cell: IntoIterator<Item = Option<T::T>>>(
        &mut self,
        cell: impl Fn(&'a Played, usize) -> Cell,
    ) -> Result<()> {
        let mut column = self.writer.next_column()?.expect("the schema has this column");
        let mut rows = self.games.iter().flat_map(|game| (0..game.moves.len()).map(move |turn| (game, turn)));
        let (mut cells, mut batch) = (Vec::new(), Batch::default());
        loop {
            cells.clear();
            let count =
                rows.by_ref().take(ROWS_AT_ONCE).map(|(game, turn)| cells.extend(cell(game, turn))).count();
            if count == 0 {
                return column.close();
            }
            batch.write(column.typed::<T>(), &cells, count)?;
        }
    }
}

/// Some rows of a column, as Parquet takes them: the values that are not null, and for each place its two *levels*.
#[derive(Default)]
struct Batch<Value> {
    values: Vec<Value>,
    definitions: Vec<i16>,
    repetitions: Vec<i16>,
}

impl<Value: Clone> Batch<Value> {
    fn write<T: DataType<T = Value>>(
        &mut self,
        column: &mut ColumnWriterImpl<T>,
        cells: &[Option<Value>],
        rows: usize,
    ) -> Result<()> {
        let defined = column.get_descriptor().max_def_level();
        self.values.clear();
        self.values.extend(cells.iter().flatten().cloned());
        self.definitions.clear();
        self.definitions.extend(cells.iter().map(|cell| defined - i16::from(cell.is_none())));
        if self.repetitions.is_empty() {
            self.repetitions
                .extend((0..cells.len()).map(|place| i16::from(place % (cells.len() / rows) > 0)));
        }
        column
            .write_batch(&self.values, Some(&self.definitions), Some(&self.repetitions[..cells.len()]))
            .map(drop)
    }
}
