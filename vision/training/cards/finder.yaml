# A slim Ultralytics oriented-box model. The classes are `vision.cards.inputs.Lie`.
nc: 3
activation: torch.nn.ReLU()

backbone:
  - [-1, 1, nn.InstanceNorm2d, [3]] # 0: pixels may come in any range, exposure or tint
  - [-1, 1, Conv, [16, 3, 2]]
  - [-1, 1, Conv, [32, 3, 2]]
  - [-1, 1, Bottleneck, [32]]
  - [-1, 1, Conv, [48, 3, 2]]
  - [-1, 1, C2f, [48, True]] # 5: stride 8
  - [-1, 1, Conv, [96, 3, 2]]
  - [-1, 2, C2f, [96, True]] # 7: stride 16
  - [-1, 1, Conv, [128, 3, 2]]
  - [-1, 2, C2f, [128, True]]
  - [-1, 1, SPPF, [128, 5]] # 10: stride 32

head:
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 7], 1, Concat, [1]]
  - [-1, 1, C2f, [64]] # 13
  - [-1, 1, nn.Upsample, [None, 2, nearest]]
  - [[-1, 5], 1, Concat, [1]]
  - [-1, 1, C2f, [32]] # 16
  - [13, 1, Conv, [64, 3, 2]]
  - [[-1, 10], 1, Concat, [1]]
  - [-1, 1, C2f, [128]] # 19
  - [[16, 13, 19], 1, OBB, [nc, 1]]
