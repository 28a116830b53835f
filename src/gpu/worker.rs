//! The thread that owns the device: it gathers waiting pictures, submits them, and answers.

use std::collections::VecDeque;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::health::{Health, lost};
use super::limits::Limits;
use super::pipelines::{Pipelines, checked, describe};
use super::readback::Readback;
use super::recorder::Recorder;
use super::store::Store;
use super::tray::{self, Order, Reply, Tray};
use crate::chain::{Image, Plan, Resource};
use crate::diagnostic::{Diagnostic, Result};
use crate::picture::Size;

/// A submit takes no more pictures once it has this many pixels.
const PIXELS_PER_SUBMIT: u64 = 1 << 20;
/// With two, the device draws one while the other is read back.
const SUBMITS_IN_FLIGHT: usize = 2;
/// OpenGL cannot wait much longer than this at a time.
const WAIT_SLICE: Duration = Duration::from_millis(500);

pub struct Request {
    pub input: Arc<Image>,
    pub plan: Plan,
    pub reply: Reply,
}

struct Submit {
    /// None if the queue refused the work, in which case no result comes back.
    index: Option<wgpu::SubmissionIndex>,
    readbacks: Vec<Readback>,
    /// One for each of their pictures.
    replies: Vec<Reply>,
}

pub struct Worker {
    store: Store,
    pipelines: Pipelines,
    health: Arc<Health>,
    timeout: Duration,
}

impl Worker {
    pub fn new(
        device: wgpu::Device,
        queue: wgpu::Queue,
        health: Arc<Health>,
        timeout: Duration,
        spare: u64,
    ) -> Self {
        let (on_loss, on_error) = (health.clone(), health.clone());
        device.set_device_lost_callback(move |reason, message| {
            on_loss.fail(lost(if message.is_empty() { format!("{reason:?}") } else { message }));
        });
        device.on_uncaptured_error(Arc::new(move |error| on_error.fail(lost(describe(&error)))));
        Self { pipelines: Pipelines::new(&device), store: Store::new(device, queue, spare), health, timeout }
    }

    /// Runs until the inbox closes or the device fails.
    pub fn serve(mut self, inbox: &mpsc::Receiver<Request>) {
        let (health, timeout) = (self.health.clone(), self.timeout);
        let mut in_flight = VecDeque::new();
        while !health.failure.initialized() {
            let next = match in_flight.len() {
                0 => inbox.recv().ok(),
                SUBMITS_IN_FLIGHT => None,
                _ => inbox.try_recv().ok(),
            };
            if let Some(first) = next {
                in_flight.extend(health.within(timeout, || self.submit(gather(first, inbox))));
            } else if let Some(oldest) = in_flight.pop_front() {
                health.within(timeout, || self.answer(oldest)).unwrap_or_else(|error| health.fail(error));
            } else {
                return;
            }
        }
        // Dropping a queue waits for its work, which may never end.
        std::mem::forget(self);
    }

    fn submit(&mut self, requests: Vec<Request>) -> Option<Submit> {
        let mut orders = Vec::new();
        for Request { input, plan, reply } in requests {
            match self.prepare(input, plan) {
                Ok(order) => orders.push((order, reply)),
                Err(error) => _ = reply.send(Err(error)),
            }
        }
        let mut trays = Tray::arrange(orders);
        let replies: Vec<Reply> = trays.iter_mut().flat_map(|tray| tray.replies.drain(..)).collect();
        let recorded = checked(&self.store.device.clone(), || {
            let mut recorder = Recorder::new(&mut self.store, &mut self.pipelines, &trays);
            let readbacks: Vec<Readback> = trays.into_iter().map(|tray| recorder.add(tray)).collect();
            (recorder.submit(), readbacks)
        });
        self.store.tidy();
        match recorded {
            Ok((index, readbacks)) => Some(Submit { index, readbacks, replies }),
            Err(error) => {
                self.store.forget_all();
                // A lost device first shows as errors like this one, and says so at the next poll.
                let _ = self
                    .store
                    .device
                    .poll(wgpu::PollType::Wait { submission_index: None, timeout: Some(WAIT_SLICE) });
                let error = Diagnostic::file(format!("the device cannot draw this: {}", describe(&error)))
                    .hint("if it ran out of memory, try a lower --memory");
                let error = self.health.failure.get().unwrap_or(&error);
                replies.into_iter().for_each(|reply| _ = reply.send(Err(error.clone())));
                None
            }
        }
    }

    /// Finds a request's faults first, so that it does not take the rest of its submit down.
    fn prepare(&mut self, input: Arc<Image>, plan: Plan) -> Result<Order> {
        self.check_size("a picture", input.size)?;
        for (_, draw) in plan.draws() {
            self.check_size("a pass", draw.size)?;
            for resource in &draw.resources {
                if let Resource::Image(image) = resource {
                    self.check_size("a texture", image.size)?;
                }
            }
        }
        let (device, gains) = (&self.store.device, tray::is_small(input.size) || plan.rim.is_some());
        let seated = gains.then(|| self.pipelines.seated(device, &plan)).flatten();
        let is_seated = seated.is_some();
        let pipelines = seated.map_or_else(|| self.pipelines.alone(device, &input, &plan), Ok)?;
        Ok(Order { input, plan, pipelines, is_seated })
    }

    fn check_size(&self, what: &str, size: Size) -> Result<()> {
        match Limits::of(&self.store.device) {
            limits if limits.holds(size) => Ok(()),
            limits => {
                Err(Diagnostic::file(format!("{what} of {size} is over this adapter's limit of {limits}")))
            }
        }
    }

    fn answer(&mut self, submit: Submit) -> Result<()> {
        let wait = wgpu::PollType::Wait { submission_index: submit.index, timeout: Some(WAIT_SLICE) };
        loop {
            match (self.store.device.poll(wait.clone()), self.health.failure.get()) {
                (_, Some(failure)) => return Err(failure.clone()),
                (Ok(_), None) => break,
                (Err(wgpu::PollError::Timeout), None) => {}
                (Err(error), None) => return Err(lost(error)),
            }
        }
        let mut replies = submit.replies.into_iter();
        for readback in submit.readbacks {
            for (picture, reply) in readback.finish(&mut self.store)?.into_iter().zip(&mut replies) {
                // Nobody listens when another frame of the same picture has failed.
                let _ = reply.send(Ok(picture));
            }
        }
        Ok(())
    }
}

/// `first`, and as many of those that wait behind it as make one submit.
fn gather(first: Request, inbox: &mpsc::Receiver<Request>) -> Vec<Request> {
    let mut pixels = first.input.size.pixels();
    let mut requests = vec![first];
    while pixels < PIXELS_PER_SUBMIT
        && let Ok(request) = inbox.try_recv()
    {
        pixels += request.input.size.pixels();
        requests.push(request);
    }
    requests
}
