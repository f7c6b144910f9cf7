/* The hidden files in which outputs grow until they are whole. */
#pragma once

/* Makes one beside `target`, and returns 0 or errno. It counts as in use until `lock`, which is open for
 * writing, is closed. */
int temporary_create(const char *target, char **path, int *lock);
/* Once the file is renamed or removed. Frees `path`. */
void temporary_forget(char *path);

/* For a process that is about to end at once: no thread can make or forget one afterwards. */
void temporaries_remove_own(void);
/* Removes those of killed processes. Those still being written stay, on whichever host. */
void temporaries_remove_stale(const char *folder);
