import static org.lwjgl.opencl.CL10.*;

import java.util.List;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.*;

/** Prints the microseconds for a launch of an almost empty kernel through LWJGL 2. */
public final class Launches {
    private static final int BATCH = 100;
    private static final int BATCHES = 200;
    private static final String SOURCE =
        "kernel void store(global int *out, int value) { *out = value; }";

    private Launches() {}

    private static void launch(CLCommandQueue queue, CLKernel store, CLMem out) {
        PointerBuffer one = BufferUtils.createPointerBuffer(1).put(0, 1);
        for (int count = 1; count <= BATCH * BATCHES; count++) {
            store.setArg(0, out).setArg(1, count);
            Util.checkCLError(clEnqueueNDRangeKernel(queue, store, 1, null, one, one, null, null));
            if (count % BATCH == 0) {
                Util.checkCLError(clFinish(queue));
            }
        }
    }

    public static void main(String[] arguments) throws Exception {
        CL.create();
        CLPlatform platform = CLPlatform.getPlatforms().get(0);
        List<CLDevice> devices = platform.getDevices(CL_DEVICE_TYPE_DEFAULT);
        CLContext context = CLContext.create(platform, devices, null, null, null);
        CLCommandQueue queue = clCreateCommandQueue(context, devices.get(0), 0, null);
        CLProgram program = clCreateProgramWithSource(context, SOURCE, null);
        Util.checkCLError(clBuildProgram(program, devices.get(0), "", null));
        CLKernel store = clCreateKernel(program, "store", null);
        CLMem out = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, null);
        // The first round is for the JIT compiler.
        launch(queue, store, out);
        long start = System.nanoTime();
        launch(queue, store, out);
        System.out.println((System.nanoTime() - start) / 1e3 / (BATCH * BATCHES));
    }
}
