use std::fs;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::testing::zip_of;
use super::*;
use crate::platform::files;

fn paths(zip: &[u8]) -> Result<Vec<PathBuf>, ZipError> {
    Contents::unpack(zip).map(|contents| contents.0.into_keys().collect())
}

/// Changes a field of the first record in the zip's directory.
fn with_field(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
    zip[record + offset..][..bytes.len()].copy_from_slice(bytes);
    zip
}

#[test]
fn a_zip_reads_as_a_folder_and_follows_its_file() {
    let folder = tempfile::tempdir().unwrap();
    let zip = folder.path().join("Cup.ZIP");
    fs::write(&zip, zip_of(&[("a.dat", "one"), ("sub\\", ""), ("sub\\b.dat", "two"), ("./sub/c", "")]))
        .unwrap();
    assert!(files::is_folder(&zip) && !files::is_file(&zip) && files::is_folder(&zip.join("sub")));
    assert_eq!(files::list(&zip).unwrap(), [zip.join("a.dat"), zip.join("sub")]);
    assert_eq!(files::read(&zip.join("sub/../sub/b.dat"), 2).unwrap(), b"tw");
    assert!(!files::exists(&zip.join("su")) && !files::is_folder(&zip.join("a.dat")));

    fs::write(&zip, zip_of(&[("a.dat", "three")])).unwrap();
    assert_eq!(files::read_all(&zip.join("a.dat")).unwrap(), b"three");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn old_names_are_read_in_the_code_page_that_the_list_spells_them_in() {
    for (stored, list, name) in [
        (&b"Zo\x89 \xe1\xff.dat"[..], "", "Zoë ß\u{a0}.dat"),
        (b"\x83\xae\xe0\xeb.dat", "file = 'горы.dat'", "Горы.dat"),
        // The second byte of this letter is that of a backslash.
        (b"\x83\x5c.dat", "file = 'ソ.dat'", "ソ.dat"),
        ("e\u{301}.dat".as_bytes(), "", "e\u{301}.dat"),
    ] {
        let found = paths(&zip_of(&[(stored, ""), (b"~.toml", list)])).unwrap();
        assert!(found.contains(&PathBuf::from(name)), "{found:?}");
    }
}

#[test]
fn a_bad_zip_is_refused_by_its_cause() {
    let good = zip_of(&[("a.dat", "0 ".repeat(500))]);
    let many = Vec::from_iter((0..=MAX_ENTRIES).map(|index| (index.to_string(), "")));
    const FLAGS: usize = 8;
    const METHOD: usize = 10;
    const CHECKSUM: usize = 16;
    const SIZE: usize = 24;
    for (zip, error) in [
        (b"1 2 3".to_vec(), ZipError::NotAZip),
        (good[..good.len() - 30].to_vec(), ZipError::CutShort),
        (with_field(good.clone(), CHECKSUM, &[1, 2]), ZipError::Damaged),
        (with_field(good.clone(), SIZE, &10_u32.to_le_bytes()), ZipError::Damaged),
        (
            with_field(good.clone(), SIZE, &(MAX_BYTES as u32 + 1).to_le_bytes()),
            ZipError::TooLarge(MAX_BYTES),
        ),
        (with_field(good.clone(), FLAGS, &[1]), ZipError::Encrypted),
        (with_field(good.clone(), METHOD, &[14]), ZipError::OtherMethod),
        (zip_of(&many), ZipError::TooMany(MAX_ENTRIES)),
        (zip_of(&[("a/".repeat(300) + "b", "")]), ZipError::LongName),
    ] {
        assert_eq!(paths(&zip), Err(error));
    }
    for name in
        ["../a.dat", "a/../../b.dat", "..\\a.dat", "/etc/a.dat", "\\\\host\\a.dat", "C:\\a.dat", "a/C:b"]
    {
        assert_eq!(paths(&zip_of(&[(name, "")])), Err(ZipError::Escapes(name.to_owned())));
    }
}

#[test]
fn a_link_is_left_out() {
    const MADE_BY: usize = 5;
    const MODE: usize = 40;
    let from_unix = with_field(zip_of(&[("link", "/etc"), ("a.dat", "")]), MADE_BY, &[3]);
    assert_eq!(
        paths(&with_field(from_unix, MODE, &0o120_777_u16.to_le_bytes())).unwrap(),
        [Path::new("a.dat")]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_change_to_a_zip_gives_other_contents_or_a_path_that_leaves_it(changes in prop::collection::vec(any::<(usize, u8)>(), 1..5)) {
        let mut zip = zip_of(&[("up/a.dat", "one one one"), ("b.toml", "two")]);
        for (place, byte) in changes {
            let length = zip.len();
            zip[place % length] = byte;
        }
        for (path, bytes) in Contents::unpack(&zip).map_or(BTreeMap::new(), |contents| contents.0) {
            prop_assert!(path.components().all(|part| matches!(part, Component::Normal(_))));
            prop_assert!(bytes == b"one one one" || bytes == b"two");
        }
    }
}
