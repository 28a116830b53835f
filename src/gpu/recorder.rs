//! Records the plans of several pictures as one submit.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::pipelines::{Pipeline, Pipelines};
use super::readback::Readback;
use super::store::{Store, Texture};
use crate::chain::{Draw, Image, Plan, Resource};

pub struct Recorder<'a> {
    store: &'a mut Store,
    pipelines: &'a mut Pipelines,
    encoder: wgpu::CommandEncoder,
    /// Writes to a buffer all land before the submit, so every draw has slots of its own in this one.
    uniforms: wgpu::Buffer,
    uniform_bytes: Vec<u8>,
    alignment: usize,
}

enum Bound {
    Uniform { offset: usize, length: usize },
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl<'a> Recorder<'a> {
    /// `plans` are all those that will be added.
    pub fn new<'p>(
        store: &'a mut Store,
        pipelines: &'a mut Pipelines,
        plans: impl Iterator<Item = &'p Plan>,
    ) -> Self {
        let alignment = store.device.limits().min_uniform_buffer_offset_alignment as usize;
        let slots =
            plans.flat_map(Plan::draws).flat_map(|(_, draw)| &draw.resources).map(
                |resource| match resource {
                    Resource::Uniform(bytes) => bytes.len().next_multiple_of(alignment),
                    _ => 0,
                },
            );
        let uniforms = store.buffer(slots.sum::<usize>() as u64, wgpu::BufferUsages::UNIFORM);
        let encoder = store.device.create_command_encoder(&wgpu::CommandEncoderDescriptor::default());
        Self { store, pipelines, encoder, uniforms, uniform_bytes: Vec::new(), alignment }
    }

    /// `pipelines` go with the plan's draws.
    pub fn add(&mut self, input: &Arc<Image>, plan: &Plan, pipelines: &[Pipeline]) -> Readback {
        let mut live: Vec<(usize, Texture)> = Vec::new();
        for ((index, draw), pipeline) in plan.draws().zip(pipelines) {
            let bound: Vec<Bound> =
                draw.resources.iter().map(|resource| self.bind(resource, input, &live)).collect();
            live.push((index, self.draw(draw, pipeline, &bound)));
            let spent = live.extract_if(.., |(earlier, _)| plan.is_spent(*earlier, index));
            spent.for_each(|(_, texture)| self.store.recycle(texture));
        }
        let (_, result) = live.pop().expect("a plan ends in its result");
        let readback = Readback::record(self.store, &mut self.encoder, result.view.texture());
        self.store.recycle(result);
        readback
    }

    pub fn submit(self) -> Option<wgpu::SubmissionIndex> {
        self.store.queue.write_buffer(&self.uniforms, 0, &self.uniform_bytes);
        let index = self.store.queue.submit([self.encoder.finish()]);
        self.store.recycle_buffer(self.uniforms);
        index
    }

    fn bind(&mut self, resource: &Resource, input: &Arc<Image>, live: &[(usize, Texture)]) -> Bound {
        match resource {
            Resource::Uniform(bytes) => {
                let offset = self.uniform_bytes.len().next_multiple_of(self.alignment);
                self.uniform_bytes.resize(offset, 0);
                self.uniform_bytes.extend(bytes);
                Bound::Uniform { offset, length: bytes.len() }
            }
            Resource::Input => Bound::View(self.store.view_of(input)),
            Resource::Image(image) => Bound::View(self.store.view_of(image)),
            Resource::Drawn(wanted) => {
                let (_, texture) =
                    live.iter().find(|(index, _)| index == wanted).expect("a result that is read is kept");
                Bound::View(texture.view.clone())
            }
            Resource::Sampler(sampling) => {
                Bound::Sampler(self.pipelines.sampler(&self.store.device, *sampling))
            }
        }
    }

    fn bind_group(&self, pipeline: &Pipeline, bound: &[Bound]) -> wgpu::BindGroup {
        let entries = (0..).zip(bound).map(|(binding, bound)| {
            let resource = match bound {
                Bound::Uniform { offset, length } => wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                    buffer: &self.uniforms,
                    offset: *offset as u64,
                    size: NonZeroU64::new(*length as u64),
                }),
                Bound::View(view) => wgpu::BindingResource::TextureView(view),
                Bound::Sampler(sampler) => wgpu::BindingResource::Sampler(sampler),
            };
            wgpu::BindGroupEntry { binding, resource }
        });
        let entries: Vec<_> = entries.collect();
        let descriptor =
            wgpu::BindGroupDescriptor { label: None, layout: &pipeline.layout, entries: &entries };
        self.store.device.create_bind_group(&descriptor)
    }

    fn draw(&mut self, draw: &Draw, pipeline: &Pipeline, bound: &[Bound]) -> Texture {
        let bind_group = self.bind_group(pipeline, bound);
        let target = self.store.target(draw.size, draw.format);
        let mut pass = self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.view,
                depth_slice: None,
                resolve_target: None,
                // The texture may hold another picture, which must not show where a shader discards.
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT),
                    store: wgpu::StoreOp::Store,
                },
            })],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline.handle);
        pass.set_bind_group(0, &bind_group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        target
    }
}
