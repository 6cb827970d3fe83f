# Shared by the scripts that build and test the Windows downloads. Source it in the project's root.

cache=$PWD/.release_cache
export MAMBA_ROOT_PREFIX=$cache/mamba

# require TOOL...: names every tool that is missing, and where to get it.
require() {
  local -A from=(
    [ld]="Debian's package binutils"
    [makensis]="Debian's package nsis"
    [micromamba]="https://mamba.readthedocs.io"
    [wine]="Debian's packages wine and wine64"
  )
  local tool status=0
  for tool; do
    command -v "$tool" >/dev/null && continue
    echo "$tool is not installed. Get it from ${from[$tool]}." >&2
    status=1
  done
  return $status
}

# conda_tool PACKAGE[=VERSION]: installs it from conda-forge, once, and puts it on the path.
conda_tool() {
  local prefix=$cache/tools/${1/=/-}
  [ -x "$prefix/bin/${1%=*}" ] ||
    micromamba create -q -y -p "$prefix" --override-channels -c conda-forge "$1"
  PATH=$prefix/bin:$PATH
}

# Bytecode must be compiled by the same minor version of Python that runs it on Windows.
use_build_tools() {
  conda_tool python=3.13
  conda_tool uv
}
