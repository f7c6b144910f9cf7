/* What surrounds the water in the perspective view. */
#pragma once

typedef enum { SETTING_GARDEN, SETTING_PLAIN, SETTING_TANK, SETTING_NONE } Setting;
