"""Filters a picture with OpenCV's OpenCL kernels, and prints the result's hash."""

import hashlib

import cv2
import numpy as np

picture = (np.arange(256 * 256 * 3) % 251).astype(np.uint8).reshape(256, 256, 3)
grey = cv2.cvtColor(cv2.UMat(picture), cv2.COLOR_BGR2GRAY)
small = cv2.resize(cv2.GaussianBlur(grey, (5, 5), 0), (100, 100))
print(hashlib.sha256(small.get().tobytes()).hexdigest())
