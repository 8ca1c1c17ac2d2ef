/* Two functions that Windows has and Wine 8 lacks. Wheels written in Rust ask for the first, and pyserial the second. */
#include <windows.h>

#include <ntsecapi.h>

BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }

DWORD WINAPI CM_MapCrToWin32Err(DWORD result, DWORD otherwise) { return result ? otherwise : 0; }
