//! What is in a code of format 1, in order: the name, the world, the level or a built-in one's key, and the runs.
//! A run is only its inputs, which the reader drives again.

use std::iter::repeat_n;
use std::sync::Arc;

use glam::DVec2;

use super::bits::{BitReader, BitWriter, NONSENSE};
use super::columns::{read_integers, read_reals, write_integers, write_reals};
use super::{CodeError, Shared};
use crate::base::names;
use crate::ground::on_field;
use crate::level::extra_limits::MAX_EXTRAS;
use crate::level::limits::MAX_BUMPS;
use crate::level::{Bump, Color, Extra, ExtraKind, Level, World, built_in};
use crate::physics::Push;
use crate::race::{Command, Course, PHYSICS_VERSION, TIME_LIMIT};
use crate::store::replay::{Deadline, Replay, ReplaySetup};
use crate::store::{ContentKey, author_runs};

const MAX_TICKS: usize = TIME_LIMIT.0 as usize + 1;
const MAX_RUNS: usize = 2;
const TOO_LONG: CodeError = CodeError::TooMany { most: MAX_TICKS, what: "ticks in a run" };

/// A run as it is read, before it has been driven.
struct StoredRun {
    is_senders: bool,
    is_authors: bool,
    physics: u64,
    player: String,
    from: Option<DVec2>,
    commands: Vec<Command>,
    checksum: u32,
}

pub fn write(shared: &Shared) -> Vec<u8> {
    let mut out = BitWriter::default();
    out.text(&names::title(&shared.name));
    out.text(shared.level.world.map_or("", World::name));
    let is_built_in = author_runs::built_in_index(&shared.level).is_some();
    out.flag(is_built_in);
    if is_built_in {
        out.bytes(&ContentKey::of_level(&shared.level).to_bytes());
    } else {
        write_level(&mut out, &shared.level);
    }

    let mut runs = Vec::from_iter([&shared.run, &shared.author_run].into_iter().flatten());
    runs.dedup_by(|one, other| one.is_same_run(other));
    out.count(runs.len());
    for run in runs {
        for role in [&shared.run, &shared.author_run] {
            out.flag(role.as_ref().is_some_and(|its| its.is_same_run(run)));
        }
        write_run(&mut out, run);
    }
    out.into_bytes()
}

pub fn read(bytes: &[u8], deadline: Deadline) -> Result<Shared, CodeError> {
    let bits = &mut BitReader::new(bytes);
    let name = bits.text()?;
    let world = World::from_name(&bits.text()?);
    let level = if bits.flag()? { read_built_in(bits)? } else { read_level(bits)? };
    let count = bits.count(MAX_RUNS, "runs")?;
    let runs = (0..count).map(|_| read_run(bits)).collect::<Result<Vec<_>, _>>()?;
    bits.finish()?;

    level.check_limits().map_err(|violation| CodeError::Level(violation.problem.message))?;
    let course = Course::new(&level).map_err(|error| CodeError::Level(error.to_string()))?;
    let mut shared = Shared::of_level(&name, Arc::new(Level { world, ..level }));
    for stored in runs {
        if stored.physics != u64::from(PHYSICS_VERSION) {
            shared.warning = Some("the code's run is from another version of the physics, and is left out");
            continue;
        }
        let run = match drive(&stored, &shared, &course, deadline) {
            Err(_) if deadline.has_passed() => {
                shared.warning = Some("the code's run takes too long to verify, and is left out");
                continue;
            }
            driven => Arc::new(driven?),
        };
        if stored.is_authors {
            shared.author_run = Some(Arc::clone(&run));
        }
        if stored.is_senders {
            shared.run = Some(run);
        }
    }
    Ok(shared)
}

fn drive(
    stored: &StoredRun,
    shared: &Shared,
    course: &Course,
    deadline: Deadline,
) -> Result<Replay, CodeError> {
    let level = Arc::clone(&shared.level);
    let setup = ReplaySetup { level, level_name: &shared.name, player: &stored.player, from: stored.from };
    let run = Replay::record(setup, course, deadline.cut(&stored.commands));
    if run.checksum() as u32 != stored.checksum {
        return Err(CodeError::Damaged("its inputs do not give the run that it claims"));
    }
    if stored.is_authors && !run.is_ranked() {
        return Err(CodeError::Damaged("its author's run is no finish"));
    }
    Ok(run)
}

fn write_level(out: &mut BitWriter, level: &Level) {
    out.bytes([level.even.0, level.odd.0, level.marble.0].as_flattened());
    out.count(level.bumps.len());
    write_rows(
        out,
        &Vec::from_iter(level.bumps.iter().map(|bump| vec![bump.x, bump.y, bump.radius, bump.height])),
    );
    out.count(level.extras.len());
    let index =
        |extra: &Extra| ExtraKind::ALL.iter().take_while(|&&kind| kind != extra.kind()).count() as i64;
    write_integers(out, &Vec::from_iter(level.extras.iter().map(index)));
    for kind in ExtraKind::ALL {
        let alike = level.extras.iter().filter(|extra| extra.kind() == kind);
        write_rows(out, &Vec::from_iter(alike.map(Extra::values)));
    }
}

fn read_level(bits: &mut BitReader) -> Result<Level, CodeError> {
    let colors = bits.bytes(9)?;
    let [even, odd, marble] = std::array::from_fn(|index| Color(colors.as_chunks().0[index]));
    let count = bits.count(MAX_BUMPS, "bumps")?;
    let bump = |row: &Vec<f64>| Bump { x: row[0], y: row[1], radius: row[2], height: row[3] };
    let bumps = read_rows(bits, count, 4)?.iter().map(bump).collect();

    let count = bits.count(MAX_EXTRAS, "extras")?;
    let kinds = read_integers(bits, count)?;
    let mut extras = vec![None; count];
    for (index, kind) in (0..).zip(ExtraKind::ALL) {
        let places = Vec::from_iter((0..count).filter(|&place| kinds[place] == index));
        let rows = read_rows(bits, places.len(), kind.columns().len())?;
        for (place, row) in places.into_iter().zip(rows) {
            extras[place] = Extra::from_values(kind, &row);
        }
    }
    let extras = extras.into_iter().collect::<Option<_>>().ok_or(NONSENSE)?;
    Ok(Level { even, odd, marble, bumps, extras, world: None })
}

fn read_built_in(bits: &mut BitReader) -> Result<Level, CodeError> {
    let key = bits.bytes(size_of::<ContentKey>())?;
    let found = built_in::all().find(|each| ContentKey::of_level(&each.level).to_bytes() == key[..]);
    Ok(Level::clone(&found.ok_or(CodeError::UnknownLevel)?.level))
}

/// Column by column. No rows take no bits.
fn write_rows(out: &mut BitWriter, rows: &[Vec<f64>]) {
    for column in 0..rows.first().map_or(0, Vec::len) {
        write_reals(out, &Vec::from_iter(rows.iter().map(|row| row[column])));
    }
}

fn read_rows(bits: &mut BitReader, count: usize, width: usize) -> Result<Vec<Vec<f64>>, CodeError> {
    if count == 0 {
        return Ok(Vec::new());
    }
    let columns = (0..width).map(|_| read_reals(bits, count)).collect::<Result<Vec<_>, _>>()?;
    Ok((0..count).map(|row| columns.iter().map(|column| column[row]).collect()).collect())
}

fn write_run(out: &mut BitWriter, run: &Replay) {
    out.golomb(run.physics.into(), 0);
    out.text(&names::player(&run.player));
    out.flag(run.from.is_some());
    for number in run.from.iter().flat_map(DVec2::to_array) {
        out.fixed(number.to_bits(), u64::BITS);
    }
    let holds = Vec::from_iter(run.commands().chunk_by(PartialEq::eq));
    out.count(holds.len());
    let columns: [fn(&[Command]) -> i64; 4] = [
        |hold| hold.len() as i64,
        |hold| hold[0].push.x.into(),
        |hold| hold[0].push.y.into(),
        |hold| hold[0].give_up.into(),
    ];
    for column in columns {
        write_integers(out, &Vec::from_iter(holds.iter().copied().map(column)));
    }
    out.fixed(run.checksum(), u32::BITS);
}

fn read_run(bits: &mut BitReader) -> Result<StoredRun, CodeError> {
    let is_senders = bits.flag()?;
    let is_authors = bits.flag()?;
    let physics = bits.golomb(0)?;
    let player = bits.text()?;
    let from = if bits.flag()? { Some(read_place(bits)?) } else { None };
    let commands = read_commands(bits)?;
    let checksum = bits.fixed(u32::BITS)? as u32;
    Ok(StoredRun { is_senders, is_authors, physics, player, from, commands, checksum })
}

fn read_place(bits: &mut BitReader) -> Result<DVec2, CodeError> {
    let x = f64::from_bits(bits.fixed(u64::BITS)?);
    let y = f64::from_bits(bits.fixed(u64::BITS)?);
    Some(DVec2::new(x, y)).filter(|&place| on_field(place)).ok_or(NONSENSE)
}

fn read_commands(bits: &mut BitReader) -> Result<Vec<Command>, CodeError> {
    let count = bits.count(MAX_TICKS, "ticks in a run")?;
    let lengths = read_integers(bits, count)?;
    let pushes_x = read_integers(bits, count)?;
    let pushes_y = read_integers(bits, count)?;
    let gives_up = read_integers(bits, count)?;
    let axis = |number: i64| i8::try_from(number).map_err(|_| NONSENSE);
    let mut commands = Vec::new();
    for hold in 0..count {
        let ticks = usize::try_from(lengths[hold]).map_err(|_| NONSENSE)?;
        if ticks > MAX_TICKS - commands.len() {
            return Err(TOO_LONG);
        }
        let push = Push { x: axis(pushes_x[hold])?, y: axis(pushes_y[hold])? };
        commands.extend(repeat_n(Command { push, give_up: gives_up[hold] != 0 }, ticks));
    }
    Ok(commands)
}
