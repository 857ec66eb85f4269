import static org.lwjgl.opencl.CL10.*;

import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.*;

/** Makes its mistakes through LWJGL. The argument is {@code mistakes}, {@code hang} or {@code loop}. */
public class Places {
    static PointerBuffer one(long value) {
        return BufferUtils.createPointerBuffer(1).put(0, value);
    }

    static void launchUnevenly(CLCommandQueue queue, CLKernel kernel, PointerBuffer[] sizes) {
        clEnqueueNDRangeKernel(queue, kernel, 1, null, sizes[0], sizes[1], null, null); // HELPER
    }

    public static void main(String[] arguments) throws Exception {
        CL.create();
        CLPlatform platform = CLPlatform.getPlatforms().get(0);
        List<CLDevice> devices = platform.getDevices(CL_DEVICE_TYPE_ALL);
        CLContext context = CLContext.create(platform, devices, null, null, null);
        CLCommandQueue queue = clCreateCommandQueue(context, devices.get(0), 0, null);
        String source = "kernel void fill(global int *out) { out[get_global_id(0)] = 1; }";
        CLProgram program = clCreateProgramWithSource(context, source, null);
        clBuildProgram(program, devices.get(0), "", null);
        CLKernel kernel = clCreateKernel(program, "fill", null);
        CLMem leaked = clCreateBuffer(context, CL_MEM_READ_WRITE, 256, null); // LEAK
        kernel.setArg(0, leaked);
        if (arguments[0].equals("hang")) {
            PointerBuffer never = one(CL11.clCreateUserEvent(context, null).getPointer());
            clEnqueueNDRangeKernel(queue, kernel, 1, null, one(64), one(16), never, null);
            new ProcessBuilder("sh", "-c", "sleep 1; kill -ALRM $PPID").start();
            clFinish(queue); // HANG
        }
        if (arguments[0].equals("loop")) {
            PointerBuffer[] sizes = {one(100), one(16)};
            for (int round = 0; round < 9000; round++) {
                launchUnevenly(queue, kernel, sizes); // EACH ROUND
                if (round % 3 == 0) {
                    launchUnevenly(queue, kernel, sizes); // SOME ROUNDS
                }
            }
            return;
        }
        clEnqueueNDRangeKernel(queue, kernel, 1, null, one(100), one(16), null, null); // FAILURE
        clEnqueueNDRangeKernel(queue, kernel, 1, null, one(80), one(16), null, null); // OVERRUN
        clFinish(queue);
    }
}
