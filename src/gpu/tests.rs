use std::path::Path;

use super::forms::Forms;
use super::pipelines::Pipelines;
use super::tray::{Order, Seat, Tray};
use super::*;
use crate::chain::{Chain, Draw};
use crate::decode::ReadOptions;
use crate::diagnostic::Fault;
use crate::effect::{Effect, Moment, Special};
use crate::picture::{Area, Size};

#[test]
fn a_lost_device_is_an_error_and_never_a_picture() {
    let (device, queue, name) = AdapterChoice::default().open().unwrap();
    let handle = device.clone();
    let renderer = Renderer::start_on(|| Ok((device, queue, name)), Duration::from_secs(120), 0);
    let read = ReadOptions { max_pixels: 1, convert_profile: false };
    let chain = Chain::parse(&["tint".to_owned()], Path::new(""), read).unwrap();
    let picture = Picture::from_fn(Size::new(3, 2), |x, y| [x as u8, y as u8, 200, 255]);
    let render = || {
        let plan = chain.plan(picture.size(), 0, Moment::still(0.0)).unwrap();
        pollster::block_on(renderer.render(Image::new(picture.clone()), plan))
    };
    assert_eq!(render().as_ref(), Ok(&picture));

    handle.destroy();
    for _ in 0..2 {
        let error = render().unwrap_err();
        assert_eq!(error.fault, Fault::Device, "{error}");
        assert!(error.message.contains("lost"), "{error}");
    }
}

/// A shader that cannot take a quick form is drawn in the plain one, which only a benchmark would show.
#[test]
fn built_ins_take_their_quick_forms() {
    let (device, ..) = AdapterChoice::default().open().unwrap();
    let forms = Forms::new(&device);
    let takes = |name: &str, input| {
        let chain = Chain::parse(&[name.to_owned()], Path::new(""), ReadOptions::default()).unwrap();
        let plan = chain.plan(Size::new(64, 64), 0, Moment::still(0.5)).unwrap();
        let in_form = |draw: &Draw| draw.program.shader.in_form(&forms.choose(&plan, draw, input)?);
        plan.draws().all(|(_, draw)| in_form(draw).is_some())
    };
    for effect in Effect::built_ins().unwrap() {
        assert!(takes(&effect.name, Some(Special::Opaque)), "{}", effect.name);
        if effect.pointwise || effect.rim.is_some() {
            assert!(takes(&effect.name, Some(Special::Seated)), "{}", effect.name);
        }
    }
    assert!(!takes("blur", Some(Special::Seated)));
}

#[test]
fn alike_pictures_share_trays_and_no_seats_overlap() {
    let (device, ..) = AdapterChoice::default().open().unwrap();
    let mut pipelines = Pipelines::new(&device);
    let chains = ["invert", "sepia"]
        .map(|name| Chain::parse(&[name.to_owned()], Path::new(""), ReadOptions::default()).unwrap());
    let order = |i: u32| {
        let size = Size::new(1 + i * 37 % 150, 1 + i * 53 % 110);
        let plan = chains[i as usize % 2].plan(size, 0, Moment::still(0.0)).unwrap();
        let pipelines = pipelines.seated(&device, &plan).unwrap();
        let input = Image::new(Picture::transparent(size));
        (Order { input, plan, pipelines, is_seated: true }, oneshot::channel().0)
    };
    let trays = Tray::arrange((0..400).map(order).collect());
    assert_eq!(trays.iter().map(|tray| tray.seats.len()).sum::<usize>(), 400);
    assert!(trays.len() <= 14, "{} trays", trays.len());
    for tray in trays {
        let mut taken = vec![false; tray.used().pixels() as usize];
        for Seat { order, area, .. } in &tray.seats {
            assert!(order.pipelines == tray.first().pipelines && Area::whole(tray.used()).holds(*area));
            for y in area.y..area.y + area.size.height {
                let row = &mut taken[(y * tray.size.width + area.x) as usize..][..area.size.width as usize];
                assert!(!row.contains(&true));
                row.fill(true);
            }
        }
    }
}
