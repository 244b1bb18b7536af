#pragma once

int _setmode(int descriptor, int mode);
