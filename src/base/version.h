/* The release, as --version and manifests name it. */
#pragma once

#define SPLOOSH_VERSION "0.1.1"
#define SPLOOSH_PROGRAM "sploosh " SPLOOSH_VERSION
