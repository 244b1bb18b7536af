#pragma once

int tolower(int character);
