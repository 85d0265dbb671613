/* How the player hears of builds: by watching the built folder, and sooner and more fully from
 * `acc play`, over standard input. Threads wait for both, and wake the app. */
#ifndef ACC_PLAYER_INBOX_H
#define ACC_PLAYER_INBOX_H

#include "acc/run/messages.h"
#include "runtime/io/file.h"

#include <acc_app.h>

/* There is one inbox, as there is one standard input. */
bool inbox_open(acc_app *app, const char *folder, bool reads_input);
void inbox_close(void);

/* Takes the oldest message that has arrived whole. False if there is none. */
bool inbox_take_message(BuildMessage *message);

/* Whether the folder has been built again since the last call. */
bool inbox_take_folder_change(void);

/* Watches the backdrop's file, which had that stamp when it was read, in place of any other. */
void inbox_watch_backdrop(const char *path, acc_stamp stamp);
bool inbox_take_backdrop_change(void);

/* Whether `acc play` has closed its end of the pipe. */
bool inbox_input_ended(void);

#endif
