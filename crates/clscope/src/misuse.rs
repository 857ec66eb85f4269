//! What must not compile.
//!
//! Each case is built twice. Its `good` form shows that the `bad` one fails for its own reason,
//! and not for a slip in the test.

macro_rules! cases {
    ($($name:ident: good { $($good:tt)* } bad { $($bad:tt)* })*) => {$(
        #[doc = cases!(@block "no_run", $($good)*)]
        #[doc = cases!(@block "compile_fail", $($bad)*)]
        mod $name {}
    )*};
    (@block $kind:literal, $($body:tt)*) => {
        concat!(
            "```", $kind, "\n",
            "use clscope::{Buffer, Context, Image, Kernel, Queue, flags::MapFlags, info};\n",
            "fn send<T: Send>() {}\n",
            "fn sync<T: Sync>() {}\n",
            "fn case(queue: Queue, buffer: Buffer<u32>, image: Image, mut kernel: Kernel)",
            " -> clscope::Result<()> {\n",
            stringify!($($body)*),
            "\nOk(()) }\n```",
        )
    };
}

cases! {
    a_launch_is_unsafe:
    good { unsafe { queue.launch(&kernel, 1, &[]) }?; }
    bad { queue.launch(&kernel, 1, &[])?; }

    a_mapping_is_unsafe:
    good { unsafe { queue.map(&buffer, .., MapFlags::READ, &[]) }?; }
    bad { queue.map(&buffer, .., MapFlags::READ, &[])?; }

    a_mapping_ends_before_its_buffer:
    good { let view = unsafe { queue.map(&buffer, .., MapFlags::READ, &[]) }?; drop(view); drop(buffer); }
    bad { let view = unsafe { queue.map(&buffer, .., MapFlags::READ, &[]) }?; drop(buffer); drop(view); }

    a_pending_read_keeps_its_slice_to_itself:
    good { let mut v = [0]; queue.scope(|s| s.read(&buffer, 0, &mut v, &[]))?; v[0] += 1; }
    bad { let mut v = [0]; queue.scope(|s| { s.read(&buffer, 0, &mut v, &[])?; Ok(v[0] += 1) })?; }

    a_pending_write_outlives_no_slice:
    good { let v = vec![0]; queue.scope(|s| { s.write(&buffer, 0, &v, &[]) })?; }
    bad { queue.scope(|s| { let v = vec![0]; s.write(&buffer, 0, &v, &[]) })?; }

    a_scope_does_not_escape:
    good { let mut kept = None; queue.scope(|_| Ok(kept = Some(1)))?; }
    bad { let mut kept = None; queue.scope(|s| Ok(kept = Some(s)))?; }

    a_kernel_moves_between_threads_and_is_not_shared:
    good { send::<Kernel>(); sync::<(Context, Queue, Buffer<u32>, Image)>(); }
    bad { sync::<Kernel>(); }

    a_kernel_does_not_clone:
    good { Clone::clone(&queue); }
    bad { Clone::clone(&kernel); }

    a_borrowed_kernel_keeps_its_arguments:
    good { unsafe { Kernel::borrow_raw(kernel.as_raw()) }.name()?; }
    bad { unsafe { Kernel::borrow_raw(kernel.as_raw()) }.set_arg(0, 1)?; }

    an_argument_holds_no_pointer:
    good { kernel.set_arg(0, [1u8, 2])?; }
    bad { kernel.set_arg(0, vec![1u8, 2])?; }

    a_buffer_holds_only_plain_data:
    good { fn of(context: &Context) { Buffer::<u8>::new(context, Default::default(), 1); } }
    bad { fn of(context: &Context) { Buffer::<bool>::new(context, Default::default(), 1); } }

    a_transfer_keeps_the_element_type:
    good { queue.write(&buffer, 0, &[1u32], &[])?; }
    bad { queue.write(&buffer, 0, &[1f32], &[])?; }

    a_buffer_has_no_width:
    good { image.get(info::image::Width)?; buffer.get(info::memory::Size)?; }
    bad { buffer.get(info::image::Width)?; }

    an_image_has_no_properties_of_events:
    good { image.get(info::memory::ReferenceCount)?; }
    bad { image.get(info::event::ReferenceCount)?; }

    no_other_crate_makes_a_key:
        good { #[derive(Clone, Copy)] struct Mine; impl From<Mine> for &'static clscope::Property { fn from(_: Mine) -> Self { todo!() } } }
        bad { #[derive(Clone, Copy)] struct Mine; impl From<Mine> for &'static clscope::Property { fn from(_: Mine) -> Self { todo!() } }
              impl clscope::Query<Image> for Mine { type Value = (); } }
    sizes_agree_in_their_dimensions:
    good { clscope::NdRange::new([8, 8]).with_local([4, 4]); }
    bad { clscope::NdRange::new([8, 8]).with_local([4]); }
}
