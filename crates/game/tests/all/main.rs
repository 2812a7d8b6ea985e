mod damaged_boards;
mod notation;
mod record;
mod rules;
