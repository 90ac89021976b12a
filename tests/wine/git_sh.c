/* To clone, fetch or push between folders, git runs `sh -c "git-upload-pack 'FOLDER'"`, or the same with
 * git-receive-pack. This program stands in for sh in that one call, and refuses any other. */

#include <process.h>
#include <stdio.h>
#include <wchar.h>

int wmain(int count, wchar_t **arguments)
{
    wchar_t program[32], folder[4096], quoted[4100];
    wchar_t *start = folder;
    int end = 0;

    if (count >= 3)
        swscanf(arguments[2], L"%31ls '%4095l[^']'%n", program, folder, &end);
    if (!end || arguments[2][end] || wcsncmp(program, L"git-", 4)) {
        fputs("sh: only git's local transport is available under Wine\n", stderr);
        return 127;
    }
    /* A file URL gives /C:/folder. The sh of Git for Windows drops that first slash too. */
    if (folder[0] == L'/' && folder[1] && folder[2] == L':')
        start++;
    swprintf(quoted, 4100, L"\"%ls\"", start);
    return _wspawnlp(_P_WAIT, program, program, quoted, NULL);
}
