# Installs a release of Foible on Windows, for this user alone.
#   FOIBLE_DOWNLOAD_URL  another address for the folder that holds the archives
#   FOIBLE_INSTALL_DIR   where the program goes, in place of %LOCALAPPDATA%\Programs\Foible
#   FOIBLE_KEEP_PATH     if set, the PATH is not changed

# A block of its own, since `iex` would leave these settings in the user's shell.
& {
    $ErrorActionPreference = 'Stop'
    # The progress bar makes a download many times slower in PowerShell 5.
    $ProgressPreference = 'SilentlyContinue'

    # The release workflow fills these in.
    $version = '@VERSION@'
    $release = '@RELEASE_URL@'

    function Add-ToPath($folder) {
        # Through the registry, which keeps entries such as %USERPROFILE%\bin as they are written.
        $key = [Microsoft.Win32.Registry]::CurrentUser.CreateSubKey('Environment')
        $entries = @($key.GetValue('Path', '', 'DoNotExpandEnvironmentNames') -split ';' | Where-Object { $_ })
        if ($entries -notcontains $folder) {
            $key.SetValue('Path', (($entries + $folder) -join ';'), 'ExpandString')
            # Changing any variable this way has Explorer read them all again.
            [Environment]::SetEnvironmentVariable('FOIBLE_INSTALLING', '1', 'User')
            [Environment]::SetEnvironmentVariable('FOIBLE_INSTALLING', [NullString]::Value, 'User')
            Write-Host "Added $folder to your PATH"
        }
        $key.Close()
        if (($env:Path -split ';') -notcontains $folder) { $env:Path += ";$folder" }
    }

    if ($version.StartsWith('@')) { throw 'This is a template; use the install.ps1 of a release' }
    if ($env:FOIBLE_DOWNLOAD_URL) { $release = $env:FOIBLE_DOWNLOAD_URL }
    $name = "foible-$version-x86_64-pc-windows-msvc"
    $url = "$($release.TrimEnd('/'))/$name.zip"
    $folder = $env:FOIBLE_INSTALL_DIR
    if (-not $folder) { $folder = Join-Path $env:LOCALAPPDATA 'Programs\Foible' }
    $folder = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($folder)
    $program = Join-Path $folder 'foible.exe'

    $scratch = Join-Path ([IO.Path]::GetTempPath()) ([IO.Path]::GetRandomFileName())
    [IO.Directory]::CreateDirectory($scratch) | Out-Null
    try {
        $archive = Join-Path $scratch 'archive.zip'
        $hash = Join-Path $scratch 'hash'
        Write-Host "Downloading $url"
        Invoke-WebRequest -UseBasicParsing -Uri "$url.sha256" -OutFile $hash
        Invoke-WebRequest -UseBasicParsing -Uri $url -OutFile $archive
        $published = ([IO.File]::ReadAllText($hash) -split '\s')[0]
        if ((Get-FileHash -Algorithm SHA256 -LiteralPath $archive).Hash -ne $published) {
            throw "$name.zip does not have its published SHA-256, so nothing was installed"
        }
        Expand-Archive -LiteralPath $archive -DestinationPath $scratch

        [IO.Directory]::CreateDirectory($folder) | Out-Null
        Copy-Item -Force -LiteralPath (Join-Path (Join-Path $scratch $name) 'foible.exe') -Destination "$program.new"
        # A program that is running can be renamed, but not replaced or removed.
        if (Test-Path -LiteralPath $program) { [IO.File]::Move($program, "$program.old-$([Guid]::NewGuid())") }
        [IO.File]::Move("$program.new", $program)
        Get-ChildItem -LiteralPath $folder -Filter 'foible.exe.old-*' | Remove-Item -ErrorAction SilentlyContinue
    } finally {
        Remove-Item -Recurse -Force -LiteralPath $scratch -ErrorAction SilentlyContinue
    }

    Write-Host "Installed $program"
    if (-not $env:FOIBLE_KEEP_PATH) { Add-ToPath $folder }
    Write-Host 'Next, run: foible setup'
}
