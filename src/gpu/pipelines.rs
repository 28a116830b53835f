//! Pipelines and samplers, each built once.

use std::borrow::Cow;
use std::collections::HashMap;

use crate::chain::{Draw, Resource};
use crate::diagnostic::{Diagnostic, Result};
use crate::effect::{Program, Sampling, TexelFormat};

pub fn texture_format(format: TexelFormat) -> wgpu::TextureFormat {
    match format {
        TexelFormat::Rgba8 => wgpu::TextureFormat::Rgba8Unorm,
        TexelFormat::Rgba16Float => wgpu::TextureFormat::Rgba16Float,
        TexelFormat::Rg16Float => wgpu::TextureFormat::Rg16Float,
        TexelFormat::R16Float => wgpu::TextureFormat::R16Float,
    }
}

/// Runs `work`, and gives the first error that wgpu reports meanwhile.
pub fn checked<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    // Running out of memory is followed by validation errors, so it is looked at first.
    let errors: Vec<_> =
        scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
    errors.into_iter().next().map_or(Ok(result), Err)
}

/// wgpu's description, which spans many lines, as one.
pub fn describe(error: &wgpu::Error) -> String {
    error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[derive(Clone)]
pub struct Pipeline {
    pub handle: wgpu::RenderPipeline,
    pub layout: wgpu::BindGroupLayout,
}

pub struct Pipelines {
    /// None where uniforms are quick as they are.
    relay_slots: Option<usize>,
    /// By program, the bits of its constants, and target format.
    built: HashMap<(u64, Vec<u64>, TexelFormat), Result<Pipeline>>,
    samplers: HashMap<Sampling, wgpu::Sampler>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let slots = device.limits().max_inter_stage_shader_variables.saturating_sub(1) as usize;
        let relay_slots = device.adapter_info().name.contains("llvmpipe").then_some(slots);
        Self { relay_slots, built: HashMap::new(), samplers: HashMap::new() }
    }

    pub fn get(&mut self, device: &wgpu::Device, draw: &Draw) -> Result<Pipeline> {
        let key =
            (draw.program.id, draw.constants.iter().map(|value| value.to_bits()).collect(), draw.format);
        let refused = |error| {
            Diagnostic::usage(format!("the device refuses this shader: {}", describe(&error)))
                .at(&draw.program.label)
        };
        self.built
            .entry(key)
            .or_insert_with(|| checked(device, || build(device, draw, self.relay_slots)).map_err(refused))
            .clone()
    }

    pub fn sampler(&mut self, device: &wgpu::Device, sampling: Sampling) -> wgpu::Sampler {
        let wrap = if sampling.repeat { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge };
        let filter = if sampling.nearest { wgpu::FilterMode::Nearest } else { wgpu::FilterMode::Linear };
        let descriptor = wgpu::SamplerDescriptor {
            address_mode_u: wrap,
            address_mode_v: wrap,
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        };
        self.samplers.entry(sampling).or_insert_with(|| device.create_sampler(&descriptor)).clone()
    }
}

fn layout_entry((binding, resource): (u32, &Resource)) -> wgpu::BindGroupLayoutEntry {
    let visibility = match resource {
        Resource::Uniform(_) => wgpu::ShaderStages::VERTEX_FRAGMENT,
        _ => wgpu::ShaderStages::FRAGMENT,
    };
    let ty = match resource {
        Resource::Uniform(_) => wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        },
        Resource::Input | Resource::Drawn(_) | Resource::Image(_) => wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        },
        Resource::Sampler(_) => wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    };
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}

fn shader(device: &wgpu::Device, program: &Program, relay_slots: Option<usize>) -> wgpu::ShaderModule {
    let module =
        relay_slots.and_then(|slots| program.relayed(slots)).unwrap_or_else(|| program.module.clone());
    let descriptor =
        wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Naga(Cow::Owned(module)) };
    // The counter that bounds a loop also keeps drivers from unrolling it.
    let checks = wgpu::ShaderRuntimeChecks { force_loop_bounding: !program.is_trusted, ..Default::default() };
    // SAFETY: only that check is left out, and only where every loop ends.
    unsafe { device.create_shader_module_trusted(descriptor, checks) }
}

fn build(device: &wgpu::Device, draw: &Draw, relay_slots: Option<usize>) -> Pipeline {
    let program = &draw.program;
    let module = shader(device, program, relay_slots);
    let entries: Vec<_> = (0..).zip(&draw.resources).map(layout_entry).collect();
    let layout =
        device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
    let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts: &[Some(&layout)],
        ..Default::default()
    });
    let keys = program.constants.iter().map(|constant| constant.key.as_str());
    let constants: Vec<(&str, f64)> = keys.zip(draw.constants.iter().copied()).collect();
    let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
    let handle = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&pipeline_layout),
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: Some(Program::VERTEX),
            compilation_options: options.clone(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: Some(Program::FRAGMENT),
            compilation_options: options,
            targets: &[Some(texture_format(draw.format).into())],
        }),
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: None,
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    });
    Pipeline { handle, layout }
}
