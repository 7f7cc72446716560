// This machine's devices as the kit sees them, so that steps 2 and 3 do not wait for step 1.
#pragma once

#include <string>
#include <vector>

#include "device_query.hpp"

// Throws wb::Unavailable, with a plain reason, if there is no driver or no device.
std::vector<InstalledDevice> installed_devices();

// Throws wb::Error, naming the first field in which the two differ.
void require_same(const InstalledDevice& expected, const InstalledDevice& reported);

// Throws wb::InputError, naming a field that no real device could have.
void require_plausible(const Description& device, const std::string& source);

void print_properties(int index, const InstalledDevice& device);
