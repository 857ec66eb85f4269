// Generated from the Khronos OpenCL registry by `cargo xtask generate`.

sets! {
    cl_accelerator_type_intel: Values {
        CL_ACCELERATOR_TYPE_MOTION_ESTIMATION_INTEL = 0, [cl_intel_motion_estimation];
    }

    cl_arm_device_svm_capabilities: Bits {
        CL_DEVICE_SVM_COARSE_GRAIN_BUFFER_ARM = 1 << 0, [cl_arm_shared_virtual_memory];
        CL_DEVICE_SVM_FINE_GRAIN_BUFFER_ARM = 1 << 1, [cl_arm_shared_virtual_memory];
        CL_DEVICE_SVM_FINE_GRAIN_SYSTEM_ARM = 1 << 2, [cl_arm_shared_virtual_memory];
        CL_DEVICE_SVM_ATOMICS_ARM = 1 << 3, [cl_arm_shared_virtual_memory];
    }

    cl_arm_svm_alloc: Bits {
        CL_MEM_SVM_FINE_GRAIN_BUFFER_ARM = 1 << 10, [cl_arm_shared_virtual_memory];
        CL_MEM_SVM_ATOMICS_ARM = 1 << 11, [cl_arm_shared_virtual_memory];
    }

    cl_bool: Values {
        CL_FALSE = 0, [1.0];
        CL_TRUE = 1, [1.0];
        CL_BLOCKING = 1, [1.2];
        CL_NON_BLOCKING = 0, [1.2];
    }

    cl_buffer_create_type: Values {
        CL_BUFFER_CREATE_TYPE_REGION = 0x1220, [1.1];
    }

    cl_command_buffer_flags_khr: Bits {
        CL_COMMAND_BUFFER_SIMULTANEOUS_USE_KHR = 1 << 0, [cl_khr_command_buffer_mutable_dispatch];
        CL_COMMAND_BUFFER_MUTABLE_KHR = 1 << 1, [cl_khr_command_buffer_mutable_dispatch];
        CL_COMMAND_BUFFER_DEVICE_SIDE_SYNC_KHR = 1 << 2, [cl_khr_command_buffer_multi_device];
    }

    cl_command_buffer_properties_khr: Values {
        CL_COMMAND_BUFFER_FLAGS_KHR = 0x1293, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_MUTABLE_DISPATCH_ASSERTS_KHR = 0x12B7, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_command_buffer_state_khr: Values {
        CL_COMMAND_BUFFER_STATE_RECORDING_KHR = 0, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_STATE_EXECUTABLE_KHR = 1, [cl_khr_command_buffer];
        CL_COMMAND_BUFFER_STATE_FINALIZED_KHR = 2, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_command_buffer_update_type_khr: Values {
        CL_STRUCTURE_TYPE_MUTABLE_DISPATCH_CONFIG_KHR = 0, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_command_properties_khr: Values {
        CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR = 0x12B1, [cl_khr_command_buffer_mutable_dispatch];
        CL_MUTABLE_DISPATCH_ASSERTS_KHR = 0x12B8, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_command_termination_reason_arm: Values {
        CL_COMMAND_TERMINATION_COMPLETION_ARM = 0, [cl_arm_controlled_kernel_termination];
        CL_COMMAND_TERMINATION_CONTROLLED_SUCCESS_ARM = 1, [cl_arm_controlled_kernel_termination];
        CL_COMMAND_TERMINATION_CONTROLLED_FAILURE_ARM = 2, [cl_arm_controlled_kernel_termination];
        CL_COMMAND_TERMINATION_ERROR_ARM = 3, [cl_arm_controlled_kernel_termination];
    }

    cl_context_memory_initialize_khr: Bits {
        CL_CONTEXT_MEMORY_INITIALIZE_LOCAL_KHR = 1 << 0, [cl_khr_initialize_memory];
        CL_CONTEXT_MEMORY_INITIALIZE_PRIVATE_KHR = 1 << 1, [cl_khr_initialize_memory];
    }

    cl_context_properties: Values {
        CL_CONTEXT_PLATFORM = 0x1084, [1.0];
        CL_CONTEXT_INTEROP_USER_SYNC = 0x1085, [1.2];
        CL_GL_CONTEXT_KHR = 0x2008, [cl_khr_gl_sharing];
        CL_EGL_DISPLAY_KHR = 0x2009, [cl_khr_gl_sharing];
        CL_GLX_DISPLAY_KHR = 0x200A, [cl_khr_gl_sharing];
        CL_WGL_HDC_KHR = 0x200B, [cl_khr_gl_sharing];
        CL_CGL_SHAREGROUP_KHR = 0x200C, [cl_khr_gl_sharing];
        CL_CONTEXT_MEMORY_INITIALIZE_KHR = 0x2030, [cl_khr_initialize_memory];
        CL_CONTEXT_TERMINATE_KHR = 0x2032, [cl_khr_terminate_context];
        CL_PRINTF_CALLBACK_ARM = 0x40B0, [cl_arm_printf];
        CL_PRINTF_BUFFERSIZE_ARM = 0x40B1, [cl_arm_printf];
        CL_CONTEXT_SAFETY_PROPERTIES_IMG = 0x40D9, [cl_img_safety_mechanisms];
        CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL = 0x4106, [cl_intel_driver_diagnostics];
    }

    cl_context_safety_properties_img: Bits {
        CL_CONTEXT_WORKGROUP_PROTECTION_IMG = 1 << 0, [cl_img_safety_mechanisms];
        CL_CONTEXT_ENHANCED_EVENT_EXECUTION_STATUS_IMG = 1 << 1, [cl_img_safety_mechanisms];
    }

    cl_d3d10_device_set_khr: Values {
        CL_PREFERRED_DEVICES_FOR_D3D10_KHR = 0x4012, [cl_khr_d3d10_sharing];
        CL_ALL_DEVICES_FOR_D3D10_KHR = 0x4013, [cl_khr_d3d10_sharing];
    }

    cl_d3d10_device_source_khr: Values {
        CL_D3D10_DEVICE_KHR = 0x4010, [cl_khr_d3d10_sharing];
        CL_D3D10_DXGI_ADAPTER_KHR = 0x4011, [cl_khr_d3d10_sharing];
    }

    cl_d3d11_device_set_khr: Values {
        CL_PREFERRED_DEVICES_FOR_D3D11_KHR = 0x401B, [cl_khr_d3d11_sharing];
        CL_ALL_DEVICES_FOR_D3D11_KHR = 0x401C, [cl_khr_d3d11_sharing];
    }

    cl_d3d11_device_source_khr: Values {
        CL_D3D11_DEVICE_KHR = 0x4019, [cl_khr_d3d11_sharing];
        CL_D3D11_DXGI_ADAPTER_KHR = 0x401A, [cl_khr_d3d11_sharing];
    }

    cl_device_integer_dot_product_capabilities_khr: Bits {
        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_PACKED_KHR = 1 << 0, [cl_khr_integer_dot_product];
        CL_DEVICE_INTEGER_DOT_PRODUCT_INPUT_4x8BIT_KHR = 1 << 1, [cl_khr_integer_dot_product];
    }

    cl_diagnostic_verbose_level_intel: Bits {
        CL_CONTEXT_DIAGNOSTICS_LEVEL_ALL_INTEL = 0x00FF, [cl_intel_driver_diagnostics];
        CL_CONTEXT_DIAGNOSTICS_LEVEL_GOOD_INTEL = 1 << 0, [cl_intel_driver_diagnostics];
        CL_CONTEXT_DIAGNOSTICS_LEVEL_BAD_INTEL = 1 << 1, [cl_intel_driver_diagnostics];
        CL_CONTEXT_DIAGNOSTICS_LEVEL_NEUTRAL_INTEL = 1 << 2, [cl_intel_driver_diagnostics];
    }

    cl_dx9_device_set_intel: Values {
        CL_PREFERRED_DEVICES_FOR_DX9_INTEL = 0x4024, [cl_intel_dx9_media_sharing];
        CL_ALL_DEVICES_FOR_DX9_INTEL = 0x4025, [cl_intel_dx9_media_sharing];
    }

    cl_dx9_device_source_intel: Values {
        CL_D3D9_DEVICE_INTEL = 0x4022, [cl_intel_dx9_media_sharing];
        CL_D3D9EX_DEVICE_INTEL = 0x4070, [cl_intel_dx9_media_sharing];
        CL_DXVA_DEVICE_INTEL = 0x4071, [cl_intel_dx9_media_sharing];
    }

    cl_egl_image_properties_khr: Values {
        CL_EGL_YUV_PLANE_INTEL = 0x4107, [cl_intel_egl_image_yuv];
    }

    cl_import_properties_arm: Values {
        CL_IMPORT_TYPE_ARM = 0x40B2, [cl_arm_import_memory];
        CL_IMPORT_TYPE_HOST_ARM = 0x40B3, [cl_arm_import_memory_host];
        CL_IMPORT_TYPE_DMA_BUF_ARM = 0x40B4, [cl_arm_import_memory_dma_buf];
        CL_IMPORT_TYPE_PROTECTED_ARM = 0x40B5, [cl_arm_import_memory_protected];
        CL_IMPORT_TYPE_ANDROID_HARDWARE_BUFFER_ARM = 0x41E2, [cl_arm_import_memory_android_hardware_buffer];
        CL_IMPORT_DMA_BUF_DATA_CONSISTENCY_WITH_HOST_ARM = 0x41E3, [cl_arm_import_memory_dma_buf];
        CL_IMPORT_ANDROID_HARDWARE_BUFFER_PLANE_INDEX_ARM = 0x41EF, [cl_arm_import_memory_android_hardware_buffer];
        CL_IMPORT_ANDROID_HARDWARE_BUFFER_LAYER_INDEX_ARM = 0x41F0, [cl_arm_import_memory_android_hardware_buffer];
    }

    cl_intel_advanced_motion_estimation: Bits {
        CL_ME_CHROMA_INTRA_PREDICT_ENABLED_INTEL = 1 << 0, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_INTRA_PREDICT_ENABLED_INTEL = 1 << 1, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PENALTY_NONE_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PENALTY_LOW_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PENALTY_NORMAL_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PENALTY_HIGH_INTEL = 3, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PRECISION_QPEL_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PRECISION_HPEL_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PRECISION_PEL_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_COST_PRECISION_DPEL_INTEL = 3, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_VERTICAL_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_DC_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_LEFT_INTEL = 3, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_RIGHT_INTEL = 4, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_PLANE_INTEL = 4, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_VERTICAL_RIGHT_INTEL = 5, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_DOWN_INTEL = 6, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_VERTICAL_LEFT_INTEL = 7, [cl_intel_advanced_motion_estimation];
        CL_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_UP_INTEL = 8, [cl_intel_advanced_motion_estimation];
        CL_ME_CHROMA_PREDICTOR_MODE_DC_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_CHROMA_PREDICTOR_MODE_HORIZONTAL_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_CHROMA_PREDICTOR_MODE_VERTICAL_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_CHROMA_PREDICTOR_MODE_PLANE_INTEL = 3, [cl_intel_advanced_motion_estimation];
        CL_ME_SKIP_BLOCK_TYPE_16x16_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_SKIP_BLOCK_TYPE_8x8_INTEL = 4, [cl_intel_advanced_motion_estimation];
        CL_ME_VERSION_LEGACY_INTEL = 0, [cl_intel_advanced_motion_estimation];
        CL_ME_VERSION_ADVANCED_VER_1_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_VERSION_ADVANCED_VER_2_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_FORWARD_INPUT_MODE_INTEL = 1, [cl_intel_advanced_motion_estimation];
        CL_ME_BACKWARD_INPUT_MODE_INTEL = 2, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIRECTION_INPUT_MODE_INTEL = 3, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIR_WEIGHT_QUARTER_INTEL = 0x0010, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIR_WEIGHT_THIRD_INTEL = 0x0015, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIR_WEIGHT_HALF_INTEL = 0x0020, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIR_WEIGHT_TWO_THIRD_INTEL = 0x002B, [cl_intel_advanced_motion_estimation];
        CL_ME_BIDIR_WEIGHT_THREE_QUARTER_INTEL = 0x0030, [cl_intel_advanced_motion_estimation];
    }

    cl_intel_device_side_avc_motion_estimation: Values {
        CL_AVC_ME_VERSION_0_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_VERSION_1_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_16x16_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_16x8_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_8x16_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_8x8_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MINOR_8x8_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MINOR_8x4_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MINOR_4x8_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MINOR_4x4_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_FORWARD_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_BACKWARD_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_MAJOR_BIDIRECTIONAL_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_ALL_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_16x16_INTEL = 0x007E, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_16x8_INTEL = 0x007D, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_8x16_INTEL = 0x007B, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_8x8_INTEL = 0x0077, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_8x4_INTEL = 0x006F, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_4x8_INTEL = 0x005F, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_PARTITION_MASK_4x4_INTEL = 0x003F, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_EXHAUSTIVE_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_SMALL_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_TINY_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_EXTRA_TINY_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_DIAMOND_INTEL = 4, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_LARGE_DIAMOND_INTEL = 5, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_RESERVED0_INTEL = 6, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_RESERVED1_INTEL = 7, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_CUSTOM_INTEL = 8, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_16x12_RADIUS_INTEL = 9, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_4x4_RADIUS_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SEARCH_WINDOW_2x2_RADIUS_INTEL = 10, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SAD_ADJUST_MODE_NONE_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SAD_ADJUST_MODE_HAAR_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SUBPIXEL_MODE_INTEGER_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SUBPIXEL_MODE_HPEL_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SUBPIXEL_MODE_QPEL_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_COST_PRECISION_QPEL_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_COST_PRECISION_HPEL_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_COST_PRECISION_PEL_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_COST_PRECISION_DPEL_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BIDIR_WEIGHT_QUARTER_INTEL = 0x0010, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BIDIR_WEIGHT_THIRD_INTEL = 0x0015, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BIDIR_WEIGHT_HALF_INTEL = 0x0020, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BIDIR_WEIGHT_TWO_THIRD_INTEL = 0x002B, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BIDIR_WEIGHT_THREE_QUARTER_INTEL = 0x0030, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BORDER_REACHED_LEFT_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BORDER_REACHED_RIGHT_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BORDER_REACHED_TOP_INTEL = 4, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BORDER_REACHED_BOTTOM_INTEL = 8, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_PARTITION_16x16_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_PARTITION_8x8_INTEL = 0x4000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_16x16_FORWARD_ENABLE_INTEL = 0x1000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_16x16_BACKWARD_ENABLE_INTEL = 0x2000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_16x16_DUAL_ENABLE_INTEL = 0x3000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_FORWARD_ENABLE_INTEL = 0x55000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_BACKWARD_ENABLE_INTEL = 0xAA000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_DUAL_ENABLE_INTEL = 0xFF000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_0_FORWARD_ENABLE_INTEL = 0x1000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_0_BACKWARD_ENABLE_INTEL = 0x2000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_1_FORWARD_ENABLE_INTEL = 0x4000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_1_BACKWARD_ENABLE_INTEL = 0x8000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_2_FORWARD_ENABLE_INTEL = 0x10000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_2_BACKWARD_ENABLE_INTEL = 0x20000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_3_FORWARD_ENABLE_INTEL = 0x40000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SKIP_BLOCK_8x8_3_BACKWARD_ENABLE_INTEL = 0x80000000, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BLOCK_BASED_SKIP_4x4_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_BLOCK_BASED_SKIP_8x8_INTEL = 0x0080, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_16x16_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_8x8_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_4x4_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_LUMA_PARTITION_MASK_16x16_INTEL = 6, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_LUMA_PARTITION_MASK_8x8_INTEL = 5, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_LUMA_PARTITION_MASK_4x4_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_NEIGHBOR_LEFT_MASK_ENABLE_INTEL = 0x0060, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_NEIGHBOR_UPPER_MASK_ENABLE_INTEL = 0x0010, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_NEIGHBOR_UPPER_RIGHT_MASK_ENABLE_INTEL = 8, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTRA_NEIGHBOR_UPPER_LEFT_MASK_ENABLE_INTEL = 4, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_DC_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_LEFT_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_DIAGONAL_DOWN_RIGHT_INTEL = 4, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_PLANE_INTEL = 4, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_RIGHT_INTEL = 5, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_DOWN_INTEL = 6, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_VERTICAL_LEFT_INTEL = 7, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_LUMA_PREDICTOR_MODE_HORIZONTAL_UP_INTEL = 8, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_CHROMA_PREDICTOR_MODE_DC_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_CHROMA_PREDICTOR_MODE_HORIZONTAL_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_CHROMA_PREDICTOR_MODE_VERTICAL_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_CHROMA_PREDICTOR_MODE_PLANE_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_FRAME_FORWARD_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_FRAME_BACKWARD_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_FRAME_DUAL_INTEL = 3, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SLICE_TYPE_PRED_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SLICE_TYPE_BPRED_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_SLICE_TYPE_INTRA_INTEL = 2, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTERLACED_SCAN_TOP_FIELD_INTEL = 0, [cl_intel_device_side_avc_motion_estimation];
        CL_AVC_ME_INTERLACED_SCAN_BOTTOM_FIELD_INTEL = 1, [cl_intel_device_side_avc_motion_estimation];
    }

    cl_khronos_vendor_id: Values {
        CL_KHRONOS_VENDOR_ID_CODEPLAY = 0x10004, [1.0];
        CL_KHRONOS_VENDOR_ID_POCL = 0x10006, [1.0];
    }

    cl_media_adapter_set_khr: Values {
        CL_PREFERRED_DEVICES_FOR_DX9_MEDIA_ADAPTER_KHR = 0x2023, [cl_khr_dx9_media_sharing];
        CL_ALL_DEVICES_FOR_DX9_MEDIA_ADAPTER_KHR = 0x2024, [cl_khr_dx9_media_sharing];
    }

    cl_media_adapter_type_khr: Values {
        CL_ADAPTER_D3D9_KHR = 0x2020, [cl_khr_dx9_media_sharing];
        CL_ADAPTER_D3D9EX_KHR = 0x2021, [cl_khr_dx9_media_sharing];
        CL_ADAPTER_DXVA_KHR = 0x2022, [cl_khr_dx9_media_sharing];
    }

    cl_mem_alloc_flags_intel: Bits {
        CL_MEM_ALLOC_WRITE_COMBINED_INTEL = 1 << 0, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL = 1 << 1, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL = 1 << 2, [cl_intel_unified_shared_memory];
    }

    cl_mem_properties: Values {
        CL_MEM_DEVICE_HANDLE_LIST_KHR = 0x2051, [cl_khr_external_memory];
        CL_MEM_ALLOC_FLAGS_IMG = 0x40D7, [cl_img_mem_properties];
        CL_MEM_LOCALLY_UNCACHED_RESOURCE_INTEL = 0x4218, [cl_intel_create_mem_object_properties];
        CL_MEM_DEVICE_ID_INTEL = 0x4219, [cl_intel_create_mem_object_properties];
        CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT = 0x5000, [cl_ext_buffer_device_address];
    }

    cl_mem_properties_intel: Values {
        CL_MEM_ALLOC_FLAGS_INTEL = 0x4195, [cl_intel_unified_shared_memory];
        CL_MEM_ALLOC_BUFFER_LOCATION_INTEL = 0x419E, [cl_intel_mem_alloc_buffer_location];
        CL_MEM_CHANNEL_INTEL = 0x4213, [cl_intel_mem_channel_property];
    }

    cl_mipmap_filter_mode_img: Values {
        CL_MIPMAP_FILTER_ANY_IMG = 0, [cl_img_generate_mipmap];
        CL_MIPMAP_FILTER_BOX_IMG = 1, [cl_img_generate_mipmap];
    }

    cl_motion_estimation_desc_intel: Bits {
        CL_ME_MB_TYPE_16x16_INTEL = 0, [cl_intel_motion_estimation];
        CL_ME_MB_TYPE_8x8_INTEL = 1 << 0, [cl_intel_motion_estimation];
        CL_ME_MB_TYPE_4x4_INTEL = 1 << 1, [cl_intel_motion_estimation];
        CL_ME_SUBPIXEL_MODE_INTEGER_INTEL = 0, [cl_intel_motion_estimation];
        CL_ME_SUBPIXEL_MODE_HPEL_INTEL = 1 << 0, [cl_intel_motion_estimation];
        CL_ME_SUBPIXEL_MODE_QPEL_INTEL = 1 << 1, [cl_intel_motion_estimation];
        CL_ME_SAD_ADJUST_MODE_NONE_INTEL = 0, [cl_intel_motion_estimation];
        CL_ME_SAD_ADJUST_MODE_HAAR_INTEL = 1 << 0, [cl_intel_motion_estimation];
        CL_ME_SEARCH_PATH_RADIUS_2_2_INTEL = 0, [cl_intel_motion_estimation];
        CL_ME_SEARCH_PATH_RADIUS_4_4_INTEL = 1 << 0, [cl_intel_motion_estimation];
        CL_ME_SEARCH_PATH_RADIUS_16_12_INTEL = 5, [cl_intel_motion_estimation];
    }

    cl_mutable_dispatch_asserts_khr: Bits {
        CL_MUTABLE_DISPATCH_ASSERT_NO_ADDITIONAL_WORK_GROUPS_KHR = 1 << 0, [cl_khr_command_buffer_mutable_dispatch];
    }

    cl_perf_hint_qcom: Values {
        CL_PERF_HINT_HIGH_QCOM = 0x40C3, [cl_qcom_perf_hint];
        CL_PERF_HINT_NORMAL_QCOM = 0x40C4, [cl_qcom_perf_hint];
        CL_PERF_HINT_LOW_QCOM = 0x40C5, [cl_qcom_perf_hint];
    }

    cl_queue_priority_khr: Bits {
        CL_QUEUE_PRIORITY_HIGH_KHR = 1 << 0, [cl_khr_priority_hints];
        CL_QUEUE_PRIORITY_MED_KHR = 1 << 1, [cl_khr_priority_hints];
        CL_QUEUE_PRIORITY_LOW_KHR = 1 << 2, [cl_khr_priority_hints];
    }

    cl_queue_properties: Values {
        CL_QUEUE_PRIORITY_KHR = 0x1096, [cl_khr_priority_hints];
        CL_QUEUE_THROTTLE_KHR = 0x1097, [cl_khr_throttle_hints];
        CL_QUEUE_FAMILY_INTEL = 0x418C, [cl_intel_command_queue_families];
        CL_QUEUE_INDEX_INTEL = 0x418D, [cl_intel_command_queue_families];
        CL_QUEUE_JOB_SLOT_ARM = 0x41E1, [cl_arm_job_slot_selection];
        CL_QUEUE_KERNEL_BATCHING_ARM = 0x41E7, [cl_arm_scheduling_controls];
        CL_QUEUE_DEFERRED_FLUSH_ARM = 0x41EC, [cl_arm_scheduling_controls];
        CL_QUEUE_COMPUTE_UNIT_LIMIT_ARM = 0x41F3, [cl_arm_scheduling_controls];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_IMG = 0x4223, [cl_img_scheduling_controls];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_ARBITRATION_ALGORITHM_IMG = 0x4224, [cl_img_scheduling_controls];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_EXECUTE_COUNT_IMG = 0x422B, [cl_img_scheduling_controls];
    }

    cl_queue_throttle_khr: Bits {
        CL_QUEUE_THROTTLE_HIGH_KHR = 1 << 0, [cl_khr_throttle_hints];
        CL_QUEUE_THROTTLE_MED_KHR = 1 << 1, [cl_khr_throttle_hints];
        CL_QUEUE_THROTTLE_LOW_KHR = 1 << 2, [cl_khr_throttle_hints];
    }

    cl_sampler_properties: Values {
        CL_SAMPLER_MIP_FILTER_MODE_KHR = 0x1155, [cl_khr_mipmap_image];
        CL_SAMPLER_LOD_MIN_KHR = 0x1156, [cl_khr_mipmap_image];
        CL_SAMPLER_LOD_MAX_KHR = 0x1157, [cl_khr_mipmap_image];
    }

    cl_semaphore_properties_khr: Values {
        CL_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR = 0x203F, [cl_khr_external_semaphore];
    }

    cl_svm_alloc_access_flags_khr: Bits {
        CL_SVM_ALLOC_ACCESS_HOST_NOREAD_KHR = 1 << 0, [cl_khr_unified_svm];
        CL_SVM_ALLOC_ACCESS_HOST_NOWRITE_KHR = 1 << 1, [cl_khr_unified_svm];
        CL_SVM_ALLOC_ACCESS_DEVICE_NOREAD_KHR = 1 << 8, [cl_khr_unified_svm];
        CL_SVM_ALLOC_ACCESS_DEVICE_NOWRITE_KHR = 1 << 9, [cl_khr_unified_svm];
    }

    cl_svm_alloc_properties_khr: Values {
        CL_SVM_ALLOC_ASSOCIATED_DEVICE_HANDLE_KHR = 0x2078, [cl_khr_unified_svm];
        CL_SVM_ALLOC_ACCESS_FLAGS_KHR = 0x2079, [cl_khr_unified_svm];
        CL_SVM_ALLOC_ALIGNMENT_KHR = 0x207A, [cl_khr_unified_svm];
        CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_VIRTUAL_ADDRESS_IMG = 0x4220, [cl_img_unified_svm_external_memory_dma_buf];
        CL_SVM_ALLOC_EXTERNAL_MEMORY_DMA_BUF_IMG = 0x4221, [cl_img_unified_svm_external_memory_dma_buf];
    }

    cl_unified_shared_memory_type_intel: Values {
        CL_MEM_TYPE_UNKNOWN_INTEL = 0x4196, [cl_intel_unified_shared_memory];
        CL_MEM_TYPE_HOST_INTEL = 0x4197, [cl_intel_unified_shared_memory];
        CL_MEM_TYPE_DEVICE_INTEL = 0x4198, [cl_intel_unified_shared_memory];
        CL_MEM_TYPE_SHARED_INTEL = 0x4199, [cl_intel_unified_shared_memory];
    }

    cl_va_api_device_set_intel: Values {
        CL_PREFERRED_DEVICES_FOR_VA_API_INTEL = 0x4095, [cl_intel_va_api_media_sharing];
        CL_ALL_DEVICES_FOR_VA_API_INTEL = 0x4096, [cl_intel_va_api_media_sharing];
    }

    cl_va_api_device_source_intel: Values {
        CL_VA_API_DISPLAY_INTEL = 0x4094, [cl_intel_va_api_media_sharing];
    }

    other: Values {
        CL_PROPERTIES_LIST_END_EXT = 0, [cl_ext_device_fission];
        CL_PARTITION_BY_COUNTS_LIST_END_EXT = 0, [cl_ext_device_fission];
        CL_DEVICE_PARTITION_BY_COUNTS_LIST_END = 0, [1.2];
        CL_PARTITION_BY_NAMES_LIST_END_EXT = -1, [cl_ext_device_fission];
        CL_PARTITION_BY_NAMES_LIST_END_INTEL = -1, [cl_intel_device_partition_by_names];
        CL_MEM_DEVICE_HANDLE_LIST_END_KHR = 0, [cl_khr_external_memory];
        CL_SEMAPHORE_DEVICE_HANDLE_LIST_END_KHR = 0, [cl_khr_semaphore];
        CL_SEMAPHORE_EXPORT_HANDLE_TYPES_LIST_END_KHR = 0, [cl_khr_external_semaphore];
        CL_MEM_HOST_UNCACHED_QCOM = 0x40A4, [cl_qcom_ext_host_ptr];
        CL_MEM_HOST_WRITEBACK_QCOM = 0x40A5, [cl_qcom_ext_host_ptr];
        CL_MEM_HOST_WRITETHROUGH_QCOM = 0x40A6, [cl_qcom_ext_host_ptr];
        CL_MEM_HOST_WRITE_COMBINING_QCOM = 0x40A7, [cl_qcom_ext_host_ptr];
        CL_MEM_ION_HOST_PTR_QCOM = 0x40A8, [cl_qcom_ion_host_ptr];
        CL_MEM_HOST_IOCOHERENT_QCOM = 0x40A9, [cl_qcom_ext_host_ptr_iocoherent];
        CL_MEM_ANDROID_NATIVE_BUFFER_HOST_PTR_QCOM = 0x40C6, [cl_qcom_android_native_buffer_host_ptr];
        CL_GRALLOC_RESOURCE_NOT_ACQUIRED_IMG = 0x40D4, [cl_img_use_gralloc_ptr];
        CL_INVALID_GRALLOC_OBJECT_IMG = 0x40D5, [cl_img_use_gralloc_ptr];
        CL_ECC_RECOVERED_IMG = 0x40DD, [cl_img_safety_mechanisms];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_LINEAR_ORDER_IMG = 0x4225, [];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_MORTON_ORDER_IMG = 0x4226, [];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_TWOD_MORTON_ORDER_IMG = 0x4227, [];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_SCHEDULING_ALGORITHM_THREED_MORTON_ORDER_IMG = 0x4228, [];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_ARBITRATION_ALGORITHM_TASK_DEMAND_IMG = 0x4229, [];
        CL_COMMAND_QUEUE_SCHEDULING_WORK_GROUP_ARBITRATION_ALGORITHM_ROUND_ROBIN_IMG = 0x422A, [];
    }
}
