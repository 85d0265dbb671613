/* Link this into a program that opens OpenGL. Mesa's driver keeps a little memory of its own, which
 * LeakSanitizer would take for a leak once the driver is unloaded. So nothing is ever unloaded. */
int dlclose(void *library) {
    (void)library;
    return 0;
}
