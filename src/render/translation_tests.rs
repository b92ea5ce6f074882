//! Every shader, in every variant that the game builds, goes through naga as it would on the way to
//! DirectX 12, Metal and OpenGL ES. The platforms' own compilers are not run.

use std::error::Error;
use std::path::Path;

use naga::back::{PipelineConstants, glsl, hlsl, msl, pipeline_constants};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ShaderStage};

use super::recipe::Recipe;
use super::{Quality, diorama, shaders, stretch, widgets};
use crate::level::World;

/// Those without overridable constants.
const FIXED_SOURCES: [&str; 3] = [stretch::SOURCE, widgets::SOURCE, diorama::SOURCE];

/// Without any optional capability.
fn validated(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    (module, info)
}

/// To the oldest version of each language that wgpu uses.
fn translate(
    (module, info): &(Module, ModuleInfo),
    stage: ShaderStage,
    name: &str,
    constants: &PipelineConstants,
) -> Result<(), Box<dyn Error>> {
    let (module, info) = pipeline_constants::process_overrides(module, info, Some((stage, name)), constants)?;
    let entry_point = Some((stage, name.to_owned()));

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
    let written = hlsl::Writer::new(String::new(), &options, &pipeline).write(&module, &info, None)?;
    written.entry_point_names.into_iter().next().ok_or("no entry point in HLSL")??;

    let options = msl::Options { lang_version: (1, 2), ..Default::default() };
    let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
    let (_, written) = msl::write_string(&module, &info, &options, &pipeline)?;
    written.entry_point_names.into_iter().next().ok_or("no entry point in MSL")??;

    let options = glsl::Options { version: glsl::Version::new_gles(300), ..Default::default() };
    let pipeline =
        glsl::PipelineOptions { shader_stage: stage, entry_point: name.to_owned(), multiview: None };
    glsl::Writer::new(String::new(), &module, &info, &options, &pipeline, Default::default())?.write()?;
    Ok(())
}

fn shader_files() -> Vec<(String, String)> {
    let folders = ["shaders", "shaders/worlds"].map(|name| Path::new(env!("CARGO_MANIFEST_DIR")).join(name));
    let paths =
        folders.into_iter().flat_map(|folder| folder.read_dir().unwrap()).map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.is_file());
    files.map(|path| (path.display().to_string(), std::fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn every_variant_of_the_course_translates() {
    let course = validated(&shaders::source());
    let mut unused: Vec<&str> = course.0.entry_points.iter().map(|entry| entry.name.as_str()).collect();
    for recipe in Recipe::all(Quality::High) {
        let constants = recipe.constants().iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        for (stage, name) in
            [(ShaderStage::Vertex, recipe.vertex()), (ShaderStage::Fragment, recipe.fragment())]
        {
            translate(&course, stage, name, &constants)
                .unwrap_or_else(|error| panic!("{name} with {constants:?}: {error}"));
            unused.retain(|&other| other != name);
        }
    }
    assert_eq!(unused, [""; 0]);
}

#[test]
fn every_other_shader_translates() {
    let sources = [&FIXED_SOURCES.map(str::to_owned)[..], &World::ALL.map(shaders::painter_source)].concat();
    for source in &sources {
        let shader = validated(source);
        for entry in &shader.0.entry_points {
            translate(&shader, entry.stage, &entry.name, &PipelineConstants::default())
                .unwrap_or_else(|error| panic!("{}: {error}", entry.name));
        }
    }
    let tested = shaders::COURSE_FILES.to_owned() + &sources.concat();
    for (name, text) in shader_files() {
        assert!(tested.contains(&text), "{name} is not translated");
    }
}

/// The power of a negative number is undefined, and rounding makes one of many a base that should be 0.
#[test]
fn no_power_can_have_a_negative_base() {
    let mut count = 0;
    for (name, text) in shader_files() {
        for call in text.split("pow(").skip(1) {
            assert!(call.starts_with("saturate("), "{name} has pow({}", call.lines().next().unwrap());
            count += 1;
        }
    }
    assert!(count > 0);
}
