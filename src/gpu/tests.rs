use std::path::Path;

use super::*;
use crate::chain::Chain;
use crate::decode::ReadOptions;
use crate::diagnostic::Fault;
use crate::effect::Moment;
use crate::picture::Size;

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
